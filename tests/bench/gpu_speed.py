"""Builds Akin's encoder on this Python's PyTorch, and times it on a GPU beside two DataLoaders."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import baselines
import huggingface_hub
import jpegs
import torch
import transformers
from PIL import Image

ROOT = Path(__file__).parents[2]
BATCH = 128


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", help="JPEGs, which are resized to 640 x 480 and repeated"
    )
    parser.add_argument("--images", type=int, default=40_000)
    parser.add_argument("--model", default="facebook/dinov2-small")
    return parser.parse_args()


def build():
    folder = ROOT / "build/gpu-bench"
    options = [
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DCMAKE_PREFIX_PATH={Path(torch.__file__).parent}",
    ]
    subprocess.run(
        ["cmake", "-S", ROOT / "tests/bench/gpu", "-B", folder, *options], check=True
    )
    subprocess.run(["cmake", "--build", folder, "--parallel"], check=True)
    return folder / "embed_speed"


class Processed(baselines.Pixels):
    """As the model's card does it: a full decode, then its image processor."""

    def __init__(self, files, model, processor):
        super().__init__(files, model)
        self.processor = processor

    def __getitem__(self, index):
        with Image.open(self.files[index]) as image:
            return self.processor(
                image.convert("RGB"), return_tensors="pt"
            ).pixel_values[0]


@torch.inference_mode()
def loader_rate(dataset, model, cores):
    """From the first batch on, which leaves out the start of the workers and of the GPU."""
    loader = torch.utils.data.DataLoader(
        dataset, BATCH, num_workers=cores, pin_memory=True
    )
    batches = iter(loader)
    model(next(batches).cuda()).cpu()
    start = time.perf_counter()
    vectors = torch.cat(
        [model(batch.cuda(non_blocking=True)) for batch in batches]
    ).cpu()
    return len(vectors) / (time.perf_counter() - start)


def main(args, scratch):
    cores = len(os.sched_getaffinity(0))
    folder = args.model
    if not Path(folder).is_dir():
        folder = huggingface_hub.snapshot_download(
            folder, allow_patterns=["*.json", "*.safetensors"]
        )
    program = build()
    files = jpegs.fill(
        scratch / "jpegs", jpegs.find(args.folder), args.images, jpegs.small
    )
    akin = json.loads(
        subprocess.check_output([program, folder, scratch / "jpegs", str(cores)])
    )
    print(f"{torch.cuda.get_device_name()}, {cores} cores, {args.images} images")
    print(
        f"cosine to exact: mean {akin['mean_cosine']:.4f}, least {akin['least_cosine']:.4f}"
    )
    for key in ("cold", "warm", "no_regions", "no_decoding"):
        print(
            f"{'Akin, ' + key.replace('_', ' '):<32}{akin[key]:8.0f} images/s",
            flush=True,
        )

    model = baselines.Model(folder).to("cuda", torch.bfloat16)
    processor = transformers.AutoImageProcessor.from_pretrained(folder)
    for name, dataset in (
        ("DataLoader, image processor", Processed(files, model, processor)),
        ("DataLoader, reduced decoding", baselines.Pixels(files, model)),
    ):
        rate = loader_rate(dataset, model, cores)
        print(
            f"{name:<32}{rate:8.0f} images/s   Akin is {akin['warm'] / rate:.2f} times as fast"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(arguments(), Path(directory))
