"""Writes expected.json: what the transformers library makes of the tests' pictures."""

import json
import tempfile
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch
import transformers

SIZES = {
    "square": (16, 16),
    "wide": (18, 14),
    "tall": (8, 32),
}  # Patches across and down.


def picture(width, height):
    """The same as Pattern in pictures.h, with seed 0."""
    y, x, channel = np.mgrid[:height, :width, :3]
    return (
        x * (channel + 1) + y * y // 64 + (x // 24 + y // 40) % 2 * 90 * channel
    ) % 256


def tiny_values(name, shape):
    """The same as Values in support/tiny_model.cpp, with seed 0."""
    seed = 0
    for letter in name.encode():
        seed = (seed * 31 + letter) % 2**32
    noise = (
        np.random.RandomState(seed).randint(2**32, size=shape, dtype=np.uint32) / 2**31
        - 1
    )
    matrix = len(shape) > 1 and name.endswith("weight")
    gain = len(shape) == 1 and not name.endswith("bias")
    return (
        gain + noise * (np.sqrt(3 * shape[0] / noise.size) if matrix else 0.2)
    ).astype("f")


def tiny_model(family, **options):
    config = transformers.AutoConfig.for_model(
        family,
        hidden_size=48,
        num_hidden_layers=2,
        num_attention_heads=2,
        patch_size=8,
        image_size=40,
        **options,
    )
    with tempfile.TemporaryDirectory() as folder:
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        file = Path(folder, "model.safetensors")
        tensors = safetensors.numpy.load_file(file)
        tensors = {name: tiny_values(name, old.shape) for name, old in tensors.items()}
        safetensors.numpy.save_file(tensors, file, {"format": "pt"})
        return transformers.AutoModel.from_pretrained(folder)


@torch.no_grad()
def embed(model, mean, std, **options):
    results = {}
    for name, grid in SIZES.items():
        width, height = (side * model.config.patch_size for side in grid)
        pixels = torch.tensor((picture(width, height) / 255 - mean) / std).float()
        tokens = model(pixels.permute(2, 0, 1)[None], **options).last_hidden_state[0]
        results[name] = {
            "size": [width, height],
            "whole": [round(value, 3) for value in tokens[0].tolist()],
            "patch_mean": [round(value, 3) for value in tokens[1:].mean(0).tolist()],
        }
    return results


def main():
    tiny = ([0.5, 0.4, 0.3], [0.2, 0.25, 0.3])
    name = "facebook/dinov2-small"
    processor = transformers.AutoImageProcessor.from_pretrained(name)
    default = transformers.AutoModel.from_pretrained(name)
    expected = {
        "dinov2": embed(tiny_model("dinov2", mlp_ratio=2), *tiny),
        "vit": embed(
            tiny_model("vit", intermediate_size=96),
            *tiny,
            interpolate_pos_encoding=True,
        ),
        name: embed(default, processor.image_mean, processor.image_std),
    }
    text = json.dumps(expected, separators=(",", ":")).replace("},", "},\n")
    Path(__file__).with_name("expected.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
