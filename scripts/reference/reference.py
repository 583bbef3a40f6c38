"""The models as Hugging Face's tokenizer and ONNX Runtime run them, for tests to compare with.

Usage: reference.py tokens|outputs FOLDER MAX_TOKENS < INPUTS

Each line of input is a JSON object with Text and Second. Each line of output is a
list of token ids, or of floats; the floats are followed by the seconds that they took.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import onnxruntime  # type: ignore[import-untyped]
from onnx import TensorProto, helper, numpy_helper
from tokenizers import (  # type: ignore[import-untyped]
    Tokenizer,
    models,
    pre_tokenizers,
    processors,
)

Array = npt.NDArray[np.float32]


def read_tokenizer(folder: Path, max_tokens: int) -> Tokenizer:
    bpe = models.BPE.from_file(str(folder / "vocab.json"), str(folder / "merges.txt"))
    tokenizer = Tokenizer(bpe)
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def read_weights(folder: Path) -> dict[str, Array]:
    data = (folder / "model.safetensors").read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    weights = {}
    for name, entry in json.loads(data[8:start]).items():
        if entry.get("dtype") not in ("F32", "BF16"):
            continue
        first, last = entry["data_offsets"]
        raw = data[start + first : start + last]
        if entry["dtype"] == "BF16":
            raw = (np.frombuffer(raw, np.uint16).astype(np.uint32) << 16).tobytes()
        values = np.frombuffer(raw, np.float32).reshape(entry["shape"])
        weights[name.removeprefix("roberta.")] = values
    return weights


class Graph:
    """RoBERTa in the fused operators that ONNX Runtime's own optimizer would give it."""

    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_text())
        self.weights = read_weights(folder)
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | npt.NDArray[Any], **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                name = f"constant{len(self.constants)}"
                self.constants.append(numpy_helper.from_array(value, name))
                value = name
            names.append(value)
        output = f"value{len(self.nodes)}"
        domain, _, kind = kind.rpartition("/")
        node = helper.make_node(kind, names, [output], domain=domain, **attributes)
        self.nodes.append(node)
        return output

    def product(self, x: str, name: str) -> str:
        return self.op("MatMul", x, self.weights[name + ".weight"].T)

    def linear(self, x: str, name: str) -> str:
        return self.op("Add", self.product(x, name), self.weights[name + ".bias"])

    def norm(self, x: str, skip: str, name: str, bias: Array) -> str:
        return self.op(
            "com.microsoft/SkipLayerNormalization",
            x,
            skip,
            self.weights[name + ".LayerNorm.weight"],
            self.weights[name + ".LayerNorm.bias"],
            bias,
            epsilon=self.config["layer_norm_eps"],
        )

    def output(self, x: str, skip: str, name: str) -> str:
        bias = self.weights[name + ".dense.bias"]
        return self.norm(self.product(x, name + ".dense"), skip, name, bias)

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}attention.self.{part}" for part in ("query", "key", "value")]
        attended = self.op(
            "com.microsoft/Attention",
            x,
            np.concatenate([self.weights[part + ".weight"] for part in parts]).T,
            np.concatenate([self.weights[part + ".bias"] for part in parts]),
            num_heads=self.config["num_attention_heads"],
        )
        x = self.output(attended, x, name + "attention.output")
        inner = self.op(
            "com.microsoft/BiasGelu",
            self.product(x, name + "intermediate.dense"),
            self.weights[name + "intermediate.dense.bias"],
        )
        return self.output(inner, x, name + "output")

    def build(self) -> bytes:
        table = "embeddings.{}_embeddings.weight".format
        x = self.norm(
            self.op("Gather", self.weights[table("word")], "tokens"),
            self.op("Gather", self.weights[table("position")], "positions"),
            "embeddings",
            self.weights[table("token_type")][0],
        )
        for i in range(self.config["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{i}.")
        x = self.op("Gather", x, np.array(0), axis=1)
        if "classifier.dense.weight" in self.weights:
            x = self.op("Tanh", self.linear(x, "classifier.dense"))
            x = self.op("Softmax", self.linear(x, "classifier.out_proj"))
        else:
            x = self.op("LpNormalization", x)
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"])
            for name in ("tokens", "positions")
        ]
        outputs = [helper.make_tensor_value_info(x, TensorProto.FLOAT, None)]
        graph = helper.make_graph(
            self.nodes, "roberta", inputs, outputs, self.constants
        )
        sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=sets, ir_version=8)
        return bytes(model.SerializeToString())


def print_outputs(folder: Path, inputs: list[list[int]]) -> None:
    """Runs one input on each core, with no padding."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(Graph(folder).build(), options)

    def run(tokens: list[int]) -> Any:
        positions = range(2, 2 + len(tokens))
        feed = {"tokens": np.array([tokens]), "positions": np.array([positions])}
        return session.run(None, feed)[0][0].tolist()

    run(inputs[0])
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = list(pool.map(run, inputs))
    for line in [*outputs, [time.perf_counter() - began]]:
        print(json.dumps(line))


def main() -> None:
    job, folder, max_tokens = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    tokenizer = read_tokenizer(folder, max_tokens)
    records = (json.loads(line) for line in sys.stdin)
    inputs = (tokenizer.encode(r["Text"], r["Second"] or None).ids for r in records)
    if job == "outputs":
        print_outputs(folder, list(inputs))
    else:
        for tokens in inputs:
            print(json.dumps(tokens))


if __name__ == "__main__":
    main()
