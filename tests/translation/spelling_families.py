"""Tiny random models of each family, whose SentencePiece files spell words out and normalise as published ones do."""

import io
import json

import sentencepiece
import transformers as tf

from tests.helpers import write
from tests.translation.families import SIZES, WORDS

_ENGLISH = [*WORDS, "The quick brown fox jumps over the lazy dog, (0123456789): 'ABCDEFGHIJKLMNOPQRSTUVWXYZ' <-/é>?!."]


def _pieces(path, texts=_ENGLISH, **options):
    model = io.BytesIO()
    options = {"vocab_size": 140, "hard_vocab_limit": False, "character_coverage": 1, "minloglevel": 2} | options
    options["vocab_size"] += len(set("".join(texts)))
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(list(texts) * 3), model_writer=model, **options)
    processor = sentencepiece.SentencePieceProcessor(model_proto=write(path, model.getvalue()).read_bytes())
    return processor.id_to_piece(list(range(3, len(processor))))


def _vocabulary(path, tokens):
    return str(write(path, json.dumps({token: number for number, token in enumerate(dict.fromkeys(tokens))})))


def t5(folder, texts=_ENGLISH):
    _pieces(folder / "spiece.model", texts, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    tokenizer = tf.T5Tokenizer.from_pretrained(folder)
    sizes = {"d_model": 64, "d_kv": 32, "d_ff": 64, "num_layers": 1, "num_heads": 2, "dropout_rate": 0.0}
    return tokenizer, tf.T5Config(vocab_size=len(tokenizer) + 4, decoder_start_token_id=0, **sizes)


def mt5(folder, texts=_ENGLISH):
    """It has bytes to fall back on, but still normalises."""
    _pieces(folder / "spiece.model", texts, pad_id=0, eos_id=1, unk_id=2, bos_id=-1, byte_fallback=True, vocab_size=420)
    tokenizer = tf.T5Tokenizer.from_pretrained(folder, extra_ids=0)
    sizes = {"d_model": 64, "d_kv": 32, "d_ff": 64, "num_layers": 1, "num_heads": 2, "dropout_rate": 0.0}
    return tokenizer, tf.MT5Config(vocab_size=len(tokenizer), tie_word_embeddings=False, **sizes)


def opus_mt(folder, texts=_ENGLISH, is_separate=False):
    sides = [_pieces(folder / "source.spm", texts), _pieces(folder / "target.spm", texts, vocab_size=120)]
    tokens = [["</s>", "<unk>", *pieces, "<pad>"] for pieces in (sides if is_separate else [sides[0] + sides[1]] * 2)]
    files = [_vocabulary(folder / name, own) for name, own in zip(("source.json", "target.json"), tokens, strict=True)]
    models = str(folder / "source.spm"), str(folder / "target.spm")
    tokenizer = tf.MarianTokenizer(*models, *files[: 1 + is_separate], separate_vocabs=is_separate)
    source, target = (len(set(own)) for own in tokens)
    ids = dict.fromkeys(("pad_token_id", "decoder_start_token_id"), min(source, target) - 1)
    sizes = {"vocab_size": source, "decoder_vocab_size": target, "share_encoder_decoder_embeddings": not is_separate}
    return tokenizer, tf.MarianConfig(scale_embedding=True, eos_token_id=0, **sizes, **ids, **SIZES)


def separate_marian(folder, texts=_ENGLISH):
    return opus_mt(folder, texts, is_separate=True)


def mbart(folder, texts=_ENGLISH, tokenizer_class=tf.MBartTokenizer):
    _pieces(folder / "sentencepiece.bpe.model", texts)
    tokenizer = tokenizer_class.from_pretrained(folder)
    return tokenizer, tf.MBartConfig(vocab_size=len(tokenizer), **SIZES)


def mbart50(folder, texts=_ENGLISH):
    return mbart(folder, texts, tf.MBart50Tokenizer)


def m2m100(folder, texts=_ENGLISH):
    pieces = _pieces(folder / "pieces.model", texts, model_type="bpe")
    vocabulary = _vocabulary(folder / "pieces.json", ["<s>", "<pad>", "</s>", "<unk>", *pieces])
    tokenizer = tf.M2M100Tokenizer(vocabulary, str(folder / "pieces.model"))
    return tokenizer, tf.M2M100Config(vocab_size=max(tokenizer.lang_code_to_id.values()) + 9, **SIZES)


def nllb(folder, texts=_ENGLISH):
    _pieces(folder / "sentencepiece.bpe.model", texts, model_type="bpe")
    tokenizer = tf.NllbTokenizer.from_pretrained(folder, extra_special_tokens=["fra_Latn", "eng_Latn"])
    return tokenizer, tf.M2M100Config(vocab_size=len(tokenizer), **SIZES)


SPELLING_FAMILIES = [t5, mt5, opus_mt, separate_marian, mbart, mbart50, m2m100, nllb]
