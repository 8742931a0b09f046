"""Converts a SmolLM2 model to the GGUF file that llama-server loads, without torch.

python -m tests.support.gguf_model REPOSITORY FILE
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  Importing it teaches numpy bfloat16, which the weights are in.
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def convert(repository, target):
    folder = Path(snapshot_download(repository, allow_patterns=FILES))
    config, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in FILES[:3])
    partial = target.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer, config, tokenizer)
    writer.add_chat_template(chat["chat_template"])
    add_weights(writer, config, folder / "model.safetensors")
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(target)


def describe_network(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])


def describe_tokenizer(writer, config, tokenizer):
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    types = [gguf.TokenType.NORMAL] * len(by_id)
    for added in tokenizer["added_tokens"]:
        if added["special"]:
            types[added["id"]] = gguf.TokenType.CONTROL
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[number] for number in range(len(by_id))])
    writer.add_token_types(types)
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def add_weights(writer, config, path):
    """Matrices are stored in 8 bits, which halves the time that a token takes."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    with safe_open(path, "numpy") as weights:
        for name in weights.keys():  # noqa: SIM118
            tensor = weights.get_tensor(name).astype(np.float32)
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                tensor = interleaved(tensor, config["hidden_size"] // config["num_attention_heads"])
            renamed = names.get_name(name, try_suffixes=[".weight"])
            if tensor.ndim == 1:
                writer.add_tensor(renamed, tensor)
            else:
                writer.add_tensor(renamed, gguf.quantize(tensor, eight_bits), raw_dtype=eight_bits)


def interleaved(matrix, head_size):
    """transformers rotates a head's two halves against each other, and llama.cpp its neighbours."""
    order = np.arange(len(matrix)).reshape(-1, 2, head_size // 2).transpose(0, 2, 1)
    return matrix[order.ravel()]


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
