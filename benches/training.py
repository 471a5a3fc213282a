"""The pointer-generator's training step in PyTorch. Start it with `benches/run DATA training`.

It loads the weights that gistmill starts from, prints its loss on some pairs, and then takes one
step for each line of its input. The network is written as a careful user would: the encoder is one
`nn.LSTM`, and all that can leave the decoder's loop has left it.
"""

import json
import sys
from pathlib import Path

import torch
from torch import Tensor, nn

UNKNOWN, START, END = range(3)


def read(path: Path) -> tuple[dict[str, Tensor], list[str]]:
    """A checkpoint's weights and vocabulary."""
    file = bytearray(path.read_bytes())
    start = 8 + int.from_bytes(file[:8], "little")
    header = json.loads(file[8:start])
    about = json.loads(json.loads(header.pop("__metadata__")["gistmill"])["about"])
    weights = {}
    for name, entry in header.items():
        first, last = entry["data_offsets"]
        values = torch.frombuffer(file[start + first : start + last], dtype=torch.float32)
        weights[name] = values.reshape(entry["shape"]).clone()
    return weights, about["vocabulary"]["words"]


class PointerGenerator:
    def __init__(self, stored: dict[str, Tensor]) -> None:
        word, size = stored["embedding"].shape[1], stored["readout.weight"].shape[1]
        self.encoder = nn.LSTM(word, size, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTMCell(word, size)
        for module, suffix, name in [
            (self.encoder, "_l0", "encoder.forward"),
            (self.encoder, "_l0_reverse", "encoder.backward"),
            (self.decoder, "", "decoder"),
        ]:
            parts = {"weight_ih": "input.weight", "weight_hh": "recurrent.weight"}
            for theirs, ours in {**parts, "bias_ih": "input.bias"}.items():
                enter, forget, show, new = stored.pop(f"{name}.{ours}").chunk(4, 1)
                gates = torch.cat([enter, forget, new, show], 1).T.squeeze(1)
                getattr(module, theirs + suffix).data = gates.contiguous()
            getattr(module, "bias_hh" + suffix).data.zero_()[size : 2 * size] = 1
        self.weights = {name: weight.requires_grad_() for name, weight in stored.items()}
        self.all = [*self.weights.values(), *self.encoder.parameters(), *self.decoder.parameters()]

    def linear(self, name: str, *inputs: Tensor) -> Tensor:
        x = inputs[0] if len(inputs) == 1 else torch.cat(inputs, -1)
        bias = self.weights.get(f"{name}.bias")
        weight = self.weights[f"{name}.weight"].T
        return nn.functional.linear(x, weight, None if bias is None else bias[0])

    def loss(self, sources: Tensor, targets: Tensor) -> Tensor:
        """Every source has one length and every summary another, so nothing is masked."""
        weights = self.weights
        read = nn.functional.pad(targets[:, :-1], (1, 0), value=START)
        embedded = nn.functional.embedding(torch.cat([sources, read], 1), weights["embedding"])
        words, fed = embedded.split([sources.shape[1], read.shape[1]], 1)
        states, (hidden, cell) = self.encoder(words)
        hidden = self.linear("bridge.hidden", *hidden).relu()
        cell = self.linear("bridge.cell", *cell).relu()
        states = states.contiguous()
        keys, context = self.linear("attention.key", states), torch.zeros_like(states[:, 0])
        steps = []
        for word in fed.unbind(1):
            x = self.linear("input", word, context)
            hidden, cell = self.decoder(x, (hidden, cell))
            query = self.linear("attention.query", hidden, cell)
            attention = ((keys + query[:, None]).tanh_() @ weights["attention.score"][0]).softmax(1)
            context = (attention[:, None] @ states).squeeze(1)
            steps.append((x, hidden, cell, attention, context))
        x, hidden, cell, attention, context = (
            torch.stack(it, 1) for it in zip(*steps, strict=True)
        )
        readout = self.linear("readout", hidden, context).flatten(0, 1)
        logits = nn.functional.linear(readout, weights["output.weight"], weights["output.bias"][0])
        surprise = nn.functional.cross_entropy(logits, targets.flatten(), reduction="none")
        generate = self.linear("switch", context, hidden, cell, x).sigmoid().squeeze(2)
        copied = (attention * (sources[:, None] == targets[:, :, None])).sum(2)
        chances = generate * (-surprise).exp().view_as(generate) + (1 - generate) * copied
        return -chances.log().mean()


def main() -> None:
    stored, vocabulary = read(Path(sys.argv[1]))
    ids = {word: number for number, word in enumerate(vocabulary)}
    pairs = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
    sources = torch.tensor([[ids[word] for word in pair[0].split()] for pair in pairs])
    targets = torch.tensor([[*(ids[word] for word in pair[1].split()), END] for pair in pairs])
    torch.set_num_threads(int(sys.argv[3]))
    model = PointerGenerator(stored)
    optimizer = torch.optim.Adagrad(model.all, lr=0.15, initial_accumulator_value=0.1, fused=True)
    print(torch.__version__, model.loss(sources, targets).item(), flush=True)
    for _ in sys.stdin:
        optimizer.zero_grad()
        model.loss(sources, targets).backward()
        nn.utils.clip_grad_norm_(model.all, 2.0)
        optimizer.step()
        print(flush=True)


if __name__ == "__main__":
    main()
