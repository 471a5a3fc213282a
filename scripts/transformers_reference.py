"""Record what transformers writes, for the tests of crates/neural to match token for token.

It makes a tiny BART and a tiny gated T5 with seeded random weights, and runs them and t5-small on
twenty stretches of the examples. It needs torch and transformers; the tests do not.
"""

import json
import re
import shutil
from typing import Any

import torch
import transformers
from data_folder import ROOT
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

MODELS = ROOT / "crates/neural/tests/models"
EXAMPLES = ["article.txt", "notes.md", "follow-up.txt", "meeting.txt", "reviews.txt"]
# Each is gistmill's `set`, which has other names for two of transformers' settings.
SEARCHES: list[dict[str, Any]] = [
    {"beams": 4},
    {"beams": 1},
    {"beams": 3, "length_penalty": 0.5, "no_repeat_ngram": 2},
]
NAMES = {"beams": "num_beams", "no_repeat_ngram": "no_repeat_ngram_size"}


def articles() -> list[str]:
    text = " ".join((ROOT / "examples" / name).read_text("utf-8") for name in EXAMPLES)
    sentences = re.split(r"(?<=[.?!]) ", " ".join(text.replace("#", "").split()))
    step = (len(sentences) - 7) / 19
    return [" ".join(sentences[round(i * step) :][:7]) for i in range(20)]


def tokenizer(texts: list[str], template: str) -> Tokenizer:
    made = Tokenizer(models.BPE())
    made.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    made.decoder = decoders.ByteLevel()
    special, alphabet = ["<s>", "<pad>", "</s>"], pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=700, special_tokens=special, initial_alphabet=alphabet)
    made.train_from_iterator(texts, trainer)
    ids = [("<s>", 0), ("</s>", 2)]
    made.post_processor = processors.TemplateProcessing(template, f"{template} $B:1 </s>:1", ids)
    return made


def save(name: str, model: Any, words: Tokenizer, **saving: Any) -> str:
    """Sharpens the random weights, so that the output depends on the input and sometimes ends."""
    for key, parameter in model.named_parameters():
        mean = float(parameter.dim() == 1 and key.endswith("weight"))
        parameter.data.normal_(mean, 0.1 if parameter.dim() == 1 else 0.4)
    model.lm_head.weight.data[2] *= 1.5
    folder = MODELS / name
    shutil.rmtree(folder, ignore_errors=True)
    model.save_pretrained(folder, **saving)
    words.save(str(folder / "tokenizer.json"), pretty=False)
    return str(folder)


def tiny_bart(texts: list[str]) -> str:
    sides = {"layers": 2, "attention_heads": 2, "ffn_dim": 40}
    config = transformers.BartConfig(
        vocab_size=700,
        d_model=24,
        max_position_embeddings=400,
        **{f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sides.items()},
    )
    model = transformers.BartForConditionalGeneration(config)
    model.final_logits_bias.normal_(0, 0.5)
    model.generation_config.update(
        num_beams=4,
        forced_bos_token_id=0,
        min_length=8,
        max_length=40,
        length_penalty=2.0,
        no_repeat_ngram_size=3,
        early_stopping=True,
    )
    return save("tiny-bart", model.half(), tokenizer(texts, "<s> $A </s>"))


def tiny_t5(texts: list[str]) -> str:
    config = transformers.T5Config(
        vocab_size=700,
        d_model=16,
        d_kv=4,
        d_ff=24,
        num_layers=2,
        num_heads=3,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
        pad_token_id=1,
        eos_token_id=2,
        decoder_start_token_id=1,
    )
    model = transformers.T5ForConditionalGeneration(config)
    model.generation_config.update(
        num_beams=2, max_length=30, repetition_penalty=1.3, early_stopping="never"
    )
    return save("tiny-t5", model.bfloat16(), tokenizer(texts, "$A </s>"), max_shard_size="20KB")


def outputs(name: str, texts: list[str], search: dict[str, Any]) -> list[str]:
    """Each output's tokens, without those that it is made to start and end with."""
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32)
    is_own = name.startswith(str(MODELS))
    words = Tokenizer.from_file(f"{name}/tokenizer.json") if is_own else None
    words = words or Tokenizer.from_pretrained(name)
    settings = dict(
        (getattr(model.config, "task_specific_params", None) or {}).get("summarization", {})
    )
    prefix = settings.pop("prefix", "summarize: " if model.config.model_type == "t5" else "")
    settings |= {NAMES.get(key, key): value for key, value in search.items()}
    first = 2 if model.generation_config.forced_bos_token_id is not None else 1
    made = []
    for text in texts:
        source = torch.tensor([words.encode(prefix + text).ids])
        mask = torch.ones_like(source)
        tokens = model.generate(source, attention_mask=mask, **settings)[0, first:].tolist()
        if model.config.eos_token_id in tokens:
            tokens = tokens[: tokens.index(model.config.eos_token_id)]
        made.append(" ".join(map(str, tokens)))
    return made


def main() -> None:
    torch.manual_seed(0)
    texts = articles()
    # Unless it is told, gistmill lowers t5-small's own minimum for the shortest of these texts.
    published = [{**search, "min_length": 30} for search in SEARCHES[:2]]
    runs = [("tiny-bart", tiny_bart(texts), SEARCHES), ("tiny-t5", tiny_t5(texts), SEARCHES)]
    runs.append(("google-t5/t5-small", "google-t5/t5-small", published))
    written = {
        name: [{"set": it, "tokens": outputs(source, texts, it)} for it in searches]
        for name, source, searches in runs
    }
    record = {"transformers": transformers.__version__, "texts": texts, "written": written}
    (MODELS / "written.json").write_text(json.dumps(record, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
