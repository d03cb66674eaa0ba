"""Fractal noise with no preferred direction, and arithmetic on it that is the same on every machine."""

import math

import numpy as np
from scipy import fft

from antiyoy_codec.generators.tilemap import Field, Mask


def fractal_noise(
    shape: tuple[int, ...], wavelength: float, random: np.random.Generator, smoothness: float = 1.85
) -> Field:
    """A field with a standard deviation of about 1 and features up to ``wavelength`` tiles across.

    Each frequency gets a random phase, and an amplitude that falls as its power of ``smoothness``.
    """
    height, width = (fft.next_fast_len(side + 2, real=True) for side in shape)
    down = fft.fftfreq(height).astype(np.float32)[:, np.newaxis] ** 2
    across = fft.rfftfreq(width).astype(np.float32) ** 2
    amplitude = portable(np.power, down + across + np.float32(wavelength**-2), -smoothness / 2)
    # Detail as fine as a single tile looks like speckle, so it is damped.
    amplitude *= portable(np.exp, -5 * down)
    amplitude *= portable(np.exp, -5 * across)
    amplitude[0, 0] = 0
    amplitude /= math.sqrt(4 * np.square(amplitude).sum(dtype=np.float64))
    spectrum = random.standard_normal((*amplitude.shape, 2), dtype=np.float32).view(np.complex64)[..., 0]
    spectrum *= amplitude
    field = fft.irfft2(spectrum, (height, width), norm="forward", overwrite_x=True)
    return np.asarray(field[: shape[0], : shape[1]], dtype=np.float32)


def portable(function: np.ufunc, values: Field, *more: float) -> Field:
    """``function(values, *more)``, computed in 64 bits and rounded to 32.

    The last bit of numpy's 32-bit exp and power depends on the processor, and one bit can move a coast.
    """
    result: Field = function(values, *more, out=np.empty_like(values), dtype=np.float64)
    return result


def lowest(values: Field, count: int) -> Mask:
    """A mask of exactly ``count`` of the lowest values. Ties go by position, the same on any processor."""
    if count <= 0:
        return np.zeros(values.shape, dtype=bool)
    limit = np.partition(values, count - 1, axis=None)[count - 1]
    chosen: Mask = values < limit
    chosen.flat[np.flatnonzero(values == limit)[: count - np.count_nonzero(chosen)]] = True
    return chosen
