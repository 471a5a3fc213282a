"""Times one call of the Python package for each line of input, for benches/src/fronts."""

import json
import sys
import time
from pathlib import Path

import gistmill

for line in sys.stdin:
    is_score, options, file = json.loads(line)
    start = time.perf_counter()
    if is_score:
        row = json.loads(Path(file).read_bytes())
        texts = [row.pop(name) for name in ("summary", "references", "documents")]
        gistmill.score(*texts, study=row, **options)
    else:
        str(gistmill.summarize(Path(file), **options))
    print(time.perf_counter() - start, flush=True)
