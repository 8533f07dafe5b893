"""Whole numbers packed into bytes, most significant bit first."""


class BitWriter:
    def __init__(self) -> None:
        self._value = 0
        self.length = 0

    def write(self, value: int, bits: int) -> None:
        if not 0 <= value < 1 << bits:
            raise ValueError(f"{value} does not fit in {bits} bits")
        self._value = self._value << bits | value
        self.length += bits

    def to_bytes(self) -> bytes:
        padding = -self.length % 8
        return (self._value << padding).to_bytes((self.length + padding) // 8, "big")


class BitReader:
    def __init__(self, data: bytes) -> None:
        self._value = int.from_bytes(data, "big")
        self._left = 8 * len(data)

    def read(self, bits: int) -> int:
        if bits > self._left:
            raise ValueError("the data ends early")
        self._left -= bits
        return self._value >> self._left & (1 << bits) - 1
