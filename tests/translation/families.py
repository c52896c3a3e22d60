"""Each supported family, as a tiny random model with its real tokenizer class."""

import io
import json
from pathlib import Path

import sentencepiece
import torch
import transformers as tf

from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.translation.systems import system_for
from corpusbuild.translation.training.base import choose_base
from corpusbuild.translation.training.fit import start_system
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import THEMES, write

WORDS = " ".join(word for theme in THEMES.values() for word in theme).split()
WORDS += ["air", "translate", "French", "to", "English:"]
SIZES = {
    "d_model": 64,
    # Marian fills its table of positions in a Python loop.
    "max_position_embeddings": 256,
    "init_std": 0.125,
    "dropout": 0.0,
    "attention_dropout": 0.0,
    **{
        f"{stack}_{size}": value
        for stack in ("encoder", "decoder")
        for size, value in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 64), ("layerdrop", 0.0))
    },
}
PIECES = [(f"▁{word}", -1.0) for word in dict.fromkeys(WORDS)] + [("▁", -2.0)]


def specials(*tokens):
    return [(token, 0.0) for token in tokens]


def sentencepiece_files(folder, tokens):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(WORDS), model_writer=model, model_type="word", use_all_vocab=True, minloglevel=2
    )
    vocabulary = {token: index for index, token in enumerate([*tokens, *(piece for piece, _ in PIECES)])}
    return str(write(folder / "pieces.spm", model.getvalue())), str(
        write(folder / "pieces.json", json.dumps(vocabulary))
    )


def t5(folder):
    tokenizer = tf.T5Tokenizer(vocab=specials("<pad>", "</s>", "<unk>") + PIECES, extra_ids=0)
    sizes = {"d_model": 64, "d_kv": 32, "d_ff": 64, "num_layers": 1, "num_heads": 2, "dropout_rate": 0.0}
    return tokenizer, tf.T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **sizes)


def flan_t5(folder, config_class=tf.T5Config):
    """Gated, with an output layer of its own, narrow heads, and more rows than tokens."""
    tokenizer, config = t5(folder)
    sizes = {
        name: getattr(config, name)
        for name in ("d_model", "d_ff", "num_layers", "dropout_rate", "decoder_start_token_id")
    }
    published = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False, "d_kv": 8, "num_heads": 6}
    return tokenizer, config_class(vocab_size=len(tokenizer) + 1, num_decoder_layers=2, **sizes, **published)


def mt5(folder):
    return flan_t5(folder, tf.MT5Config)


def umt5(folder):
    return flan_t5(folder, tf.UMT5Config)


def opus_mt(folder):
    """Padding is the last token, and is banned before the softmax."""
    tokens = ["</s>", "<unk>", *(piece for piece, _ in PIECES), "<pad>"]
    pieces, vocabulary = sentencepiece_files(folder, [])
    write(Path(vocabulary), json.dumps({token: number for number, token in enumerate(tokens)}))
    ids = {"pad_token_id": len(tokens) - 1, "decoder_start_token_id": len(tokens) - 1, "eos_token_id": 0}
    config = tf.MarianConfig(vocab_size=len(tokens), scale_embedding=True, activation_function="swish", **ids, **SIZES)
    return tf.MarianTokenizer(pieces, pieces, vocabulary), config


def separate_marian(folder, extra=-9):
    """The target has fewer tokens than the source, or with `extra` more, and in another order."""
    words = [piece for piece, _ in PIECES][::-1]
    target = ["</s>", "<unk>", *(f"▁x{number}" for number in range(extra)), *words, "<pad>"]
    pieces, vocabulary = sentencepiece_files(folder, ["</s>", "<unk>", *(f"▁y{number}" for number in range(-extra))])
    source = json.loads(Path(vocabulary).read_text())
    write(Path(vocabulary), json.dumps(source | {"<pad>": len(source)}))
    target_file = write(folder / "target.json", json.dumps({token: number for number, token in enumerate(target)}))
    tokenizer = tf.MarianTokenizer(pieces, pieces, vocabulary, str(target_file), separate_vocabs=True)
    ids = dict.fromkeys(("pad_token_id", "decoder_start_token_id"), min(len(source), len(target) - 1))
    sizes = {
        "vocab_size": len(source) + 1,
        "decoder_vocab_size": len(target),
        "share_encoder_decoder_embeddings": False,
    }
    return tokenizer, tf.MarianConfig(scale_embedding=True, eos_token_id=0, **sizes, **ids, **SIZES)


def wide_target_marian(folder):
    return separate_marian(folder, extra=9)


def marian(folder):
    pieces, vocabulary = sentencepiece_files(folder, ["</s>", "<unk>", "<pad>", ">>eng<<", ">>deu<<"])
    tokenizer = tf.MarianTokenizer(pieces, pieces, vocabulary)
    ids = {"pad_token_id": 2, "decoder_start_token_id": 2, "eos_token_id": 0}
    return tokenizer, tf.MarianConfig(vocab_size=len(tokenizer), scale_embedding=True, **ids, **SIZES)


def mbart(folder, tokenizer_class=tf.MBartTokenizer):
    tokenizer = tokenizer_class(vocab=specials("<s>", "<pad>", "</s>", "<unk>") + PIECES)
    return tokenizer, tf.MBartConfig(
        vocab_size=len(tokenizer), scale_embedding=tokenizer_class is not tf.MBartTokenizer, **SIZES
    )


def mbart50(folder):
    return mbart(folder, tf.MBart50Tokenizer)


def m2m100(folder):
    pieces, vocabulary = sentencepiece_files(folder, ["<s>", "<pad>", "</s>", "<unk>"])
    tokenizer = tf.M2M100Tokenizer(vocabulary, pieces)
    return tokenizer, tf.M2M100Config(vocab_size=max(tokenizer.lang_code_to_id.values()) + 1, **SIZES)


def save_base(family, folder, encoder_layers=1):
    tf.set_seed(0)
    tokenizer, config = family(folder)
    setattr(config, "encoder_layers" if hasattr(config, "encoder_layers") else "num_layers", encoder_layers)
    tokenizer.save_pretrained(folder / "base")
    model = tf.AutoModelForSeq2SeqLM.from_config(config)
    if family in (flan_t5, mt5, umt5):
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight) / 8)
    if family is opus_mt:
        model.generation_config.update(bad_words_ids=[[config.pad_token_id]], renormalize_logits=True)
        model.final_logits_bias.normal_()[0, config.pad_token_id] = 2
    model.save_pretrained(folder / "base")
    return folder / "base"


FAMILIES = [t5, marian, mbart, mbart50, m2m100]
# With what sets the published checkpoints apart.
PUBLISHED = [*FAMILIES, flan_t5, mt5, umt5, opus_mt, separate_marian, wide_target_marian]


def attached(network, name, relations=(), langs="fr-en", **options):
    """A system that needs nothing from a folder."""
    system = system_for(name, **options)
    fields = {"level": "section", "base": "", "conventions": network.conventions, "relations": relations}
    system.attach(network, ModelCard(langs=langs, system=name, max_tokens=256, **fields), None)
    return system


def started(workdir, folder, /, **options):
    """A system as training would find it, with its corpus."""
    settings, corpus = TrainMtSettings(**options), Corpus.open(Workdir(workdir), options.get("langs"))
    return start_system(settings, corpus, choose_base(settings, corpus), folder), corpus


def validation_loss(folder, workdir, langs=None):
    system, corpus = Translator.load(folder, 1).system, Corpus.open(Workdir(workdir), langs)
    examples = [
        system.example(pair.segment, earlier, system.network.encode_targets([pair.target.text])[0])
        for pair, earlier in system.in_context(corpus, "validation")
    ]
    with torch.no_grad():
        return system.seq2seq.token_losses(examples).mean().item()
