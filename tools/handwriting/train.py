"""Trains the reader: python -m tools.handwriting.train FOLDER"""

import argparse
import time
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch

from classroom.scans.handwriting.framing import HEIGHT, WIDTH, framed
from classroom.scans.handwriting.model import MODEL, SYMBOLS
from tools.handwriting.examples import examples
from tools.handwriting.muon import Muon
from tools.handwriting.network import Network

BATCH = 128


def train(folder: Path, steps: int, seed: int) -> Network:
    torch.manual_seed(seed)
    network = Network().to(memory_format=torch.channels_last)
    *kernels, last = (weight for weight in network.parameters() if weight.dim() == 4)
    others = [last, *(weight for weight in network.parameters() if weight.dim() < 4)]
    optimisers = [Muon(kernels, lr=0.02), torch.optim.AdamW(others, lr=6e-3)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / 20, 1 - n / steps))
        for optimiser in optimisers
    ]
    stream = examples(folder, seed)
    losses = []
    for step in range(1, steps + 1):
        boxes, texts = zip(*islice(stream, BATCH), strict=True)
        scores = network.scores(torch.from_numpy(np.stack([framed(box) for box in boxes])))
        loss = _loss(scores, texts)
        network.zero_grad()
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(
                f"{step}: loss {np.mean(losses[-100:]):.3f}, {time.process_time():.0f} s",
                flush=True,
            )
    return network.eval()


def _loss(scores: torch.Tensor, texts: tuple[str, ...]) -> torch.Tensor:
    return torch.nn.functional.ctc_loss(
        scores.log_softmax(2).transpose(0, 1),
        torch.tensor([SYMBOLS.index(symbol) for text in texts for symbol in text]),
        [scores.shape[1]] * len(texts),
        [len(text) for text in texts],
        reduction="sum",
    ) / len(texts)


def export(network: Network, path: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, HEIGHT, WIDTH, dtype=torch.uint8),),
        path,
        input_names=["boxes"],
        output_names=["slices"],
        dynamic_axes={"boxes": {0: "count"}, "slices": {0: "count"}},
        opset_version=17,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the .npz files, and fonts/")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=MODEL)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    export(train(arguments.folder, arguments.steps, arguments.seed), arguments.output)


if __name__ == "__main__":
    main()
