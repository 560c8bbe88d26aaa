"""The usual ways to embed a folder in Python. Each rate is in images a second, once warm."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
import transformers
from PIL import Image

BATCH = 8


class Pixels(torch.utils.data.Dataset):
    """The files at the size that Akin gives a 4:3 image: 18 by 14 patches."""

    def __init__(self, files, model):
        self.files = files
        self.size = (18 * model.config.patch_size, 14 * model.config.patch_size)

    def __len__(self):
        return len(self.files)

    def __getitem__(self, index):
        with Image.open(self.files[index]) as image:
            image.draft("RGB", self.size)
            pixels = np.array(
                image.convert("RGB").resize(self.size, Image.Resampling.BICUBIC)
            )
        return torch.from_numpy(pixels).permute(2, 0, 1)


class Model(torch.nn.Module):
    """From bytes to the class token. The values that normalise pixels do not affect speed."""

    def __init__(self, name):
        super().__init__()
        self.vit = transformers.AutoModel.from_pretrained(name)
        self.config = self.vit.config
        self.options = (
            {"interpolate_pos_encoding": True}
            if self.config.model_type == "vit"
            else {}
        )
        self.eval()

    def forward(self, pixels):
        normalised = (pixels.to(self.vit.dtype) - 115) / 58
        return self.vit(normalised, **self.options).last_hidden_state[:, 0]


def best_rate(pixels, cores, make_embed):
    """The better of batches that share the cores, and one image for each core."""

    def rate(workers, batch):
        embed = make_embed(cores // workers)

        def work(first):
            return embed(
                torch.stack([pixels[i] for i in range(first, len(pixels))[:batch]])
            )

        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(work, [0] * workers))
            start = time.perf_counter()
            list(pool.map(work, range(0, len(pixels), batch)))
            return len(pixels) / (time.perf_counter() - start)

    return max(rate(1, BATCH), rate(cores, 1))


def pytorch(files, model, cores):
    def make_embed(threads):
        torch.set_num_threads(threads)
        return torch.inference_mode()(model.forward)

    return best_rate(Pixels(files, model), cores, make_embed)


def onnx_runtime(files, model, cores, scratch):
    """With dynamic int8, after ONNX Runtime's own preparation of the graph."""
    import onnxruntime
    from onnxruntime import quantization

    pixels = Pixels(files, model)
    exported, prepared, quantised = (
        scratch / f"{name}.onnx" for name in ("a", "b", "c")
    )
    example = torch.stack([pixels[0]] * 2)
    shapes = [{0: torch.export.Dim("batch")}]
    torch.onnx.export(
        model,
        (example,),
        exported,
        dynamic_shapes=shapes,
        external_data=False,
        verbose=False,
    )
    quantization.quant_pre_process(exported, prepared, skip_symbolic_shape=True)
    quantization.quantize_dynamic(prepared, quantised, op_types_to_quantize=["MatMul"])

    def make_embed(threads):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(quantised, options)
        return lambda batch: session.run(None, {"pixels": batch.numpy()})

    return best_rate(pixels, cores, make_embed)
