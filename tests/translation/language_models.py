"""Tiny random causal models, with tokenizers and chat templates of the usual kinds."""

import transformers as tf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from corpusbuild.translation.families.causal import chat_conventions
from corpusbuild.workspace.direction import Direction
from tests.translation.families import WORDS

FR_EN = Direction("fr", "en")
PREFIX = chat_conventions(FR_EN).prefix
# Its turns end with another token than its texts do.
TURNS = (
    "{% for m in messages %}<|turn|>{{ m.role }}\n{{ m.content }}<|end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|turn|>assistant\n{% endif %}"
)
BRACKETS = (
    "{% for m in messages %}"
    "{{ '<s>[INST] ' + m.content + ' [/INST]' if m.role == 'user' else ' ' + m.content + '</s>' }}"
    "{% endfor %}"
)
_LABELS = "user assistant Title: Section: Topic: Earlier text: Its translation: Text to translate: music war"
_SIZES = {"hidden_size": 48, "num_hidden_layers": 2, "initializer_range": 0.1}


def new_tokenizer(template=TURNS, marks_spaces=False):
    """With `marks_spaces`, it is of SentencePiece's kind, and puts a space in front of a text."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = (
        pre_tokenizers.Metaspace(prepend_scheme="first") if marks_spaces else pre_tokenizers.ByteLevel(False)
    )
    tokenizer.decoder = decoders.Metaspace() if marks_spaces else decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["<s>", "</s>", "<|turn|>", "<|end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    words = [*WORDS, *_LABELS.split(), "one", "two", "three", "mot"]
    tokenizer.train_from_iterator([PREFIX, *words, *(f" {word}" for word in words)], trainer)
    ends = {"bos_token": "<s>", "eos_token": "</s>", "unk_token": "</s>"}
    return tf.PreTrainedTokenizerFast(tokenizer_object=tokenizer, chat_template=template, **ends)


def llama():
    return new_tokenizer(), tf.LlamaConfig(num_attention_heads=2, intermediate_size=96, **_SIZES)


def gpt2():
    """Learned positions, its own kind of linear layer, and no chat template."""
    return new_tokenizer(None), tf.GPT2Config(n_embd=48, n_layer=2, n_head=2, initializer_range=0.1)


def mamba():
    """Recurrent: no mask keeps two examples of one row apart."""
    return new_tokenizer(BRACKETS, marks_spaces=True), tf.MambaConfig(state_size=4, **_SIZES)


def save_language_model(architecture, folder, seed=0):
    tf.set_seed(seed)
    tokenizer, config = architecture()
    config.update({"vocab_size": len(tokenizer), "bos_token_id": 0, "eos_token_id": 1, "pad_token_id": None})
    tokenizer.save_pretrained(folder)
    tf.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder
