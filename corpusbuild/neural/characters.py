"""Gives a SentencePiece vocabulary, and its model, tokens for more characters."""

import base64
import json
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import torch
from anyascii import anyascii
from sentencepiece import SentencePieceNormalizer, sentencepiece_model_pb2, set_min_log_level

# A new token's embedding starts at the mean, and goes this far towards the form that the normaliser gave it. Any
# nearer, and an untrained model would write it in that form's place.
_TOWARDS_FOLDED = 0.75
# Where a character was unknown, the base has learned to expect the unknown token. So it starts between that and its
# kin: its ASCII spelling, and its other letter case. These shares gave t5-small the fewest wrong letters in French.
_TOWARDS_KIN, _TOWARDS_UNKNOWN = 0.4, 0.65
# Past the commonest few, the pull of the unknown token falls by this power of a character's rank.
_COMMONEST, _FALL_WITH_RANK = 5, 0.3
# In standard deviations of the vocabulary: what sets it apart from those tokens, so that training can tell them apart.
_NOISE = 0.1
_ERRORS_ONLY = 2


def add_characters(folder: Path, sources: Sequence[str], targets: Sequence[str]) -> None:
    """Rewrite a saved tokenizer so that it has those characters of each side, and does not normalise them away.

    The commonest of `targets` comes first.
    """
    both = list(dict.fromkeys([*targets, *sources]))
    if (folder / "tokenizer.json").is_file():
        known, added = _extend_tokenizer_json(folder / "tokenizer.json", both)
    else:
        # Marian has a model for each side, and M2M100 one for both.
        for path in [*folder.glob("*.spm"), *folder.glob("sentencepiece*.model")]:
            _extend_model(path, {"source.spm": sources, "target.spm": targets}.get(path.name, both))
        if is_separate := (folder / "target_vocab.json").is_file():
            _extend_vocabulary(folder / "target_vocab.json", targets)
        known, added = _extend_vocabulary(folder / "vocab.json", sources if is_separate else both)
    _move_added_tokens(folder, known, added)


def fit_embeddings(model: Any, old: Any, new: Any) -> None:
    """Give a model whose tokenizer was `old` a row for each token of `new`. It draws the same rows every time."""
    is_separate = getattr(new, "separate_vocabs", False)
    source_weight = model.get_encoder().embed_tokens.weight
    target_weights = {model.get_decoder().embed_tokens.weight, model.lm_head.weight}
    bias = getattr(model, "final_logits_bias", None)
    if is_separate:
        _rearrange(source_weight, _source_ids(old), _source_ids(new))
        before, after = old.target_encoder, new.target_encoder
    else:
        target_weights |= {source_weight, *([model.shared.weight] if hasattr(model, "shared") else [])}
        before, after = _source_ids(old), _source_ids(new)
    for weight in target_weights:
        _rearrange(weight, before, after)
    if bias is not None:
        column = bias.T.clone()
        _rearrange(column, before, after, noise=0)
        model.final_logits_bias = column.T.contiguous()

    for module in model.modules():
        if isinstance(module, torch.nn.Embedding):
            module.num_embeddings = len(module.weight)
    model.config.vocab_size, model.lm_head.out_features = len(source_weight), len(model.lm_head.weight)
    if hasattr(model.config, "decoder_vocab_size"):
        model.config.decoder_vocab_size = len(model.lm_head.weight)
    moved, generation = {number: after[token] for token, number in before.items()}, model.generation_config
    if generation.suppress_tokens:
        generation.suppress_tokens = [moved.get(number, number) for number in generation.suppress_tokens]


def _source_ids(tokenizer: Any) -> dict[str, int]:
    """M2M100's language codes follow its vocabulary, without being part of it."""
    return tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})


@torch.no_grad()
def _rearrange(weight: torch.Tensor, before: dict[str, int], after: dict[str, int], noise: float = _NOISE) -> None:
    """In place, so that all the layers that share it still do."""
    old, random = weight.data, torch.Generator().manual_seed(0)
    spread, mean = torch.std_mean(old, dim=0)
    rows = torch.cat([old, mean.expand(max(max(after.values()) + 1 - len(old), 0), -1)])
    ranks = count(1)
    for token, number in sorted(after.items(), key=lambda item: item[1]):
        if token not in before:
            pulls = [share * (old[ids].mean(0) - mean) for share, ids in _pulls(token, next(ranks), before) if ids]
            rows[number] = mean + sum(pulls) + noise * spread * torch.randn(len(mean), generator=random)
        elif before[token] != number:
            rows[number] = old[before[token]]
    weight.data = rows


def _pulls(character: str, rank: int, ids: dict[str, int]) -> list[tuple[float, list[int]]]:
    """Return the known tokens that a new one starts near, each with how near."""

    def tokens(spelling: str) -> list[int]:
        pieces = [spelling] if spelling in ids else list(spelling)
        return [ids[piece] for piece in pieces] if all(piece in ids for piece in pieces) else []

    if folded := tokens(unicodedata.normalize("NFKC", character)):
        return [(_TOWARDS_FOLDED, folded)]
    kin = tokens(anyascii(character)) + tokens(character.swapcase())
    return [(_TOWARDS_KIN, kin), (_TOWARDS_UNKNOWN / max(rank / _COMMONEST, 1) ** _FALL_WITH_RANK, [ids["<unk>"]])]


def _extend_tokenizer_json(path: Path, characters: Sequence[str]) -> tuple[int, int]:
    """Return how many tokens there were, and how many are new."""
    content = json.loads(path.read_bytes())
    vocabulary = content["model"]["vocab"]
    known = len(vocabulary)
    if isinstance(vocabulary, dict):
        _append(vocabulary, characters)
    else:
        pieces, lowest = {piece for piece, _ in vocabulary}, min(score for _, score in vocabulary)
        vocabulary += [[character, lowest] for character in characters if character not in pieces]
    added = len(vocabulary) - known
    for token in content["added_tokens"]:
        token["id"] += added * (token["id"] >= known)
    normaliser = content["normalizer"] or {}
    for step in normaliser.get("normalizers", [normaliser]):
        if step.get("type") == "Precompiled":
            rules = _without_rules_for(base64.b64decode(step["precompiled_charsmap"]), characters)
            step["precompiled_charsmap"] = base64.b64encode(rules).decode()
    path.write_text(json.dumps(content, ensure_ascii=False), "utf-8")
    return known, added


def _extend_model(path: Path, characters: Sequence[str]) -> None:
    model = sentencepiece_model_pb2.ModelProto.FromString(path.read_bytes())
    pieces, lowest = {piece.piece for piece in model.pieces}, min(piece.score for piece in model.pieces)
    for character in characters:
        if character not in pieces:
            model.pieces.add(piece=character, score=lowest)
    if rules := model.normalizer_spec.precompiled_charsmap:
        model.normalizer_spec.precompiled_charsmap = _without_rules_for(rules, characters)
    path.write_bytes(model.SerializeToString())


def _extend_vocabulary(path: Path, characters: Sequence[str]) -> tuple[int, int]:
    vocabulary = json.loads(path.read_bytes())
    known = len(vocabulary)
    _append(vocabulary, characters)
    path.write_text(json.dumps(vocabulary, ensure_ascii=False), "utf-8")
    return known, len(vocabulary) - known


def _append(vocabulary: dict[str, int], characters: Sequence[str]) -> None:
    for character in characters:
        vocabulary.setdefault(character, len(vocabulary))


def _move_added_tokens(folder: Path, known: int, added: int) -> None:
    """Language codes and topic tokens follow the vocabulary, which has grown."""
    path = folder / "tokenizer_config.json"
    config = json.loads(path.read_bytes())
    if tokens := config.get("added_tokens_decoder"):
        config["added_tokens_decoder"] = {int(at) + added * (int(at) >= known): token for at, token in tokens.items()}
    path.write_text(json.dumps(config, ensure_ascii=False), "utf-8")
    # It repeats those with their earlier ids.
    (folder / "added_tokens.json").unlink(missing_ok=True)


def _without_rules_for(compiled: bytes, characters: Collection[str]) -> bytes:
    """Return a normaliser's table, less the rules that would change one of the characters."""
    set_min_log_level(_ERRORS_ONLY)
    normaliser = SentencePieceNormalizer(
        normalizer_spec=sentencepiece_model_pb2.NormalizerSpec(precompiled_charsmap=compiled)
    )
    folded = {character for character in characters if normaliser.normalize(character) != character}
    return _rebuilt_table(compiled, frozenset(folded)) if folded else compiled


@lru_cache(maxsize=8)
def _rebuilt_table(compiled: bytes, folded: frozenset[str]) -> bytes:
    """It takes a second, and Marian has the same table twice."""
    spec = sentencepiece_model_pb2.NormalizerSpec(precompiled_charsmap=compiled)
    rules = [rule for rule in SentencePieceNormalizer(normalizer_spec=spec).Decompile() if folded.isdisjoint(rule[0])]
    rebuilt = SentencePieceNormalizer(norm_map=rules).serialized_normalizer_spec()
    return sentencepiece_model_pb2.NormalizerSpec.FromString(rebuilt).precompiled_charsmap
