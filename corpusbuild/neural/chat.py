"""A causal language model, which is given its source as a user's turn and writes its target as the reply."""

import json
import re
import sys
from collections.abc import Sequence
from datetime import date
from typing import Any

from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.network import Network

# For a model that was never taught to chat.
_PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for message in messages %}{{ message['content'] }}"
    "{{ eos_token if message['role'] == 'assistant' else '\\n\\nTranslation:\\n' }}{% endfor %}"
)
_REQUEST, _REPLY = "REQUESTTEXT", "REPLYTEXT"
# Some templates state today's date, which would make a result depend on the day.
_TODAY, _DATE = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)"""), date(2025, 1, 1)


class ChatNetwork(Network):
    is_causal = True

    def __init__(self, model: Any, tokenizer: Any, conventions: Conventions) -> None:
        self.model, self.tokenizer, self.conventions = model, tokenizer, conventions
        tokenizer.chat_template = tokenizer.chat_template or _PLAIN_TEMPLATE
        self._before_request, self._before_reply, after_reply = _template_parts(tokenizer)
        marks = {number: token.content for number, token in tokenizer.added_tokens_decoder.items() if token.special}
        self._mark = re.compile("|".join(map(re.escape, marks.values())))
        # A space before the reply is part of its first token.
        self._lead = self._ids(self._before_reply.rstrip(" "))
        closing = [token for token in self._ids(after_reply) if token in marks]
        usual = model.generation_config.eos_token_id
        ends = [*closing[:1], tokenizer.eos_token_id, *(usual if isinstance(usual, list) else [usual])]
        self._ends = [token for token in dict.fromkeys(ends) if token is not None]
        if not self._ends:
            raise ValueError("it has no token that ends a reply")

    @property
    def positions(self) -> int:
        """The prompt and the reply share the model's."""
        return (getattr(self.model.config.get_text_config(), "max_position_embeddings", None) or sys.maxsize) // 2

    @property
    def opening(self) -> list[int]:
        return []

    @property
    def ends(self) -> list[int]:
        """The first is the one with which its template closes a reply."""
        return self._ends

    def encode_sources(self, texts: Sequence[str]) -> list[list[int]]:
        before, after = self._before_request, self._before_reply.rstrip(" ")
        return [self._framed(before, self.conventions.prefix + text, after) for text in texts]

    def encode_targets(self, texts: Sequence[str]) -> list[list[int]]:
        return [[*self._reply_ids(text), self.ends[0]] for text in texts]

    def _reply_ids(self, text: str) -> list[int]:
        """Return the reply's ids as they are after the prompt. Alone, a text may be marked as following a space."""
        ids = self._framed(self._before_reply, text, "")
        return ids[len(self._lead) :] if ids[: len(self._lead)] == self._lead else self._framed("", text, "")

    def _framed(self, before: str, text: str, after: str) -> list[int]:
        if not self._mark.search(text):
            return self._ids(before + text + after)
        # A text that spells one of the template's marks must not end its turn.
        return [*self._ids(before), *self._ids(text, split_special_tokens=True), *self._ids(after)]

    def _ids(self, text: str, split_special_tokens: bool = False) -> list[int]:
        options = {"add_special_tokens": False, "split_special_tokens": split_special_tokens, "verbose": False}
        return self.tokenizer(text, **options)["input_ids"]

    def output_limit(self, source: str) -> int:
        """A vocabulary made for English may take a token for each letter of another script."""
        return max(3 * len(self._ids(source)), len(source.encode())) + 10

    def decode(self, ids: list[int]) -> str:
        """Decode a reply, and keep its line breaks."""
        reply = [token for token in ids if token not in self.ends]
        return self.tokenizer.decode(reply, skip_special_tokens=True, clean_up_tokenization_spaces=False).strip()


def _template_parts(tokenizer: Any) -> tuple[str, str, str]:
    """Return what stands before, between and after the two texts of a finished exchange.

    Unlike the template's generation prompt, this leads a model that reasons aloud straight to its answer.
    """
    messages = [{"role": "user", "content": _REQUEST}, {"role": "assistant", "content": _REPLY}]
    template = _TODAY.sub(lambda call: json.dumps(_DATE.strftime(call[2])), tokenizer.get_chat_template())
    text = tokenizer.apply_chat_template(messages, chat_template=template, tokenize=False, enable_thinking=False)
    if not (parts := re.fullmatch(f"(.*){_REQUEST}(.*){_REPLY}(.*)", text, re.DOTALL)):
        raise ValueError("its chat template does not take a user's text and a reply")
    return parts[1], parts[2], parts[3]
