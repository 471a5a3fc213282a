"""Prints the seconds and megabytes that CTranslate2 takes to load bart-large-cnn and summarize.

Usage: ctranslate2_speed.py MODEL FILE BEAMS BATCH, where MODEL is the converted model's folder and
FILE has rows with a `text`. Python's start and imports are not timed. The `abstractive` benchmark
runs this.
"""

import json
import resource
import sys
import time
from pathlib import Path

import ctranslate2
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer


def main() -> None:
    model, file, beams, batch = sys.argv[1:]
    texts = [json.loads(line)["text"] for line in Path(file).read_text("utf-8").splitlines()]
    words = hf_hub_download("facebook/bart-large-cnn", "tokenizer.json", local_files_only=True)
    start = time.perf_counter()
    tokenizer = Tokenizer.from_file(words)
    translator = ctranslate2.Translator(model, compute_type="int8", intra_threads=2)
    results = translator.translate_batch(
        [tokenizer.encode(text).tokens for text in texts],
        max_batch_size=int(batch),
        beam_size=int(beams),
        target_prefix=[["<s>"]] * len(texts),
        min_decoding_length=55,
        max_decoding_length=141,
        no_repeat_ngram_size=3,
        length_penalty=2,
    )
    for result in results:
        tokenizer.decode([tokenizer.token_to_id(token) for token in result.hypotheses[0]])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(time.perf_counter() - start, megabytes)


if __name__ == "__main__":
    main()
