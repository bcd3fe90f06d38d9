"""Text as a model's tokens, and back."""

from __future__ import annotations

from typing import Any


class Tokenizer:
    """A Hugging Face tokenizer that adds no marks but the first, and reads none in the text."""

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self.end: int | None = tokenizer.eos_token_id
        marks = tokenizer.encode("")
        self._start: list[int] = marks[:1] if marks[:1] == [tokenizer.bos_token_id] else []
        self._pieces: dict[tuple[int, ...], str] = {}

    def encode(self, text: str, is_first: bool = False) -> list[int]:
        """Cues and answers are encoded apart, so that training sees the tokens of decoding."""
        tokens: list[int] = self.tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return self._start + tokens if is_first else tokens

    def decode(self, tokens: list[int]) -> str:
        text: str = self.tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return text

    def piece(self, before: list[int], token: int) -> str:
        """The text that a token adds. Some tokenizers spell a token by the one that it follows."""
        key = (*before[-1:], token)
        if key not in self._pieces:
            self._pieces[key] = self.decode(list(key))[len(self.decode(before[-1:])) :]
        return self._pieces[key]

    def count(self, text: str) -> int:
        return len(self.encode(text))
