"""Other summarizers, run on the rows of the quality table. Needs `pip install lede sumy`.

Each takes a row, its sentences by document, and the budget, and returns the summary's lines.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from data_folder import Row

# Han and kana count by the character.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


@dataclass(frozen=True)
class Budget:
    unit: str
    size: int

    def cost(self, sentence: str) -> int:
        return 1 if self.unit == "sentences" else len(sentence.split())

    def fill(self, sentences: list[str], order: Iterable[int]) -> list[str]:
        """The sentences that fit when taken in this order, in their own order."""
        room, chosen = self.size, []
        for index in order:
            if self.cost(sentences[index]) <= room:
                room -= self.cost(sentences[index])
                chosen.append(index)
        return [sentences[index] for index in sorted(chosen)]


def lede(row: Row, documents: list[list[str]], budget: Budget) -> list[str]:
    """Its budget is in characters: 6 a word, 140 a sentence. The query's words are its hints."""
    from lede import summarize
    from lede.sentences import split_sentences

    length = budget.size * (140 if budget.unit == "sentences" else 6)
    hints = [word for word in WORD.findall(row.get("query", "")) if len(word) > 3]
    summary = summarize("\n\n".join(row["documents"]), length, hints=hints or None).summary
    return [" ".join(sentence.split()) for sentence in split_sentences(summary)]


class Words:
    """The part of a tokenizer that sumy needs once it has sentences."""

    @staticmethod
    def to_words(sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_](?:[^\W\d_]|['-])*", sentence)


def sumy(row: Row, documents: list[list[str]], budget: Budget) -> list[str]:
    """LexRank with its English stems and stop words, on gistmill's sentences."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    sentences = [sentence for document in documents for sentence in document]
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    order: list[int] = []

    def keep_order(ranked: list[tuple[object, int, float]]) -> list[object]:
        order.extend(index for _, index, _ in ranked)
        return []

    paragraph = Paragraph([Sentence(sentence, Words) for sentence in sentences])
    summarizer(ObjectDocumentModel([paragraph]), keep_order)
    return budget.fill(sentences, order)


def sketch(row: Row, documents: list[list[str]], budget: Budget) -> list[str]:
    """What a few lines achieve: greedy coverage of words, each weighted by how early it occurs or,
    given a query, by how near to the query's words."""
    sentences = [sentence for document in documents for sentence in document]
    words = [{word[:6] for word in WORD.findall(sentence.lower())} for sentence in sentences]
    counts = Counter(word for bag in words for word in bag)
    idf = {word: math.log((1 + len(words)) / count) for word, count in counts.items()}
    prior = [(1 + place) ** -0.5 for document in documents for place in range(len(document))]
    query = {word[:6] for word in WORD.findall(row.get("query", "").lower())}
    near = [sum(idf[word] ** 2 for word in sorted(bag & query)) for bag in words]
    if any(near):
        prior = [(1e-3 + sum(near[max(i - 4, 0) : i + 5])) ** 2 for i in range(len(words))]
    worth, power = dict.fromkeys(counts, 0.0), 0.5 if any(near) else 0.1
    for bag, weight in zip(words, prior, strict=True):
        for word in bag:
            worth[word] += weight * (len(word) > 3 and counts[word] > 1) * idf[word] ** 0.5

    def gain(i: int) -> float:
        new = math.fsum(worth[word] for word in words[i])
        return new * math.pow(prior[i], power) / math.sqrt(budget.cost(sentences[i]))

    left, order, room = list(range(len(words))), [], budget.size
    while left := [i for i in left if budget.cost(sentences[i]) <= room]:
        order.append(best := max(left, key=gain))
        left.remove(best)
        room -= budget.cost(sentences[best])
        worth.update(dict.fromkeys(words[best], 0.0))
    return budget.fill(sentences, order)


PEERS: dict[str, Callable[[Row, list[list[str]], Budget], list[str]]] = {
    "sumy": sumy,
    "lede": lede,
    "sketch": sketch,
}
