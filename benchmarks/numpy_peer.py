"""Position switching with a noise diode, in Astropy and NumPy: the peer of `trimtab calibrate`.

    numpy_peer.py tuned|plain RAW OUT    calibrate
    numpy_peer.py compare A B            check that two outputs agree

Both map the file into memory. `plain` hashes it, and then works on a whole scan at a time. `tuned`
hashes it in a second thread, and works in place on one integration at a time, which stays in the cache.
"""

import hashlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from astropy.io import fits

LIGHT = 299_792_458.0


def sha256(path):
    with open(path, "rb", buffering=0) as file:
        digest, chunk = hashlib.sha256(), memoryview(bytearray(1 << 22))
        while count := file.readinto(chunk):
            digest.update(chunk[:count])
    return digest.hexdigest()


def mean(values):
    """Along the channels. The slow way round blanks is taken only if there are any."""
    plain = values.mean(axis=-1)
    return np.nanmean(values, axis=-1) if np.isnan(plain).any() else plain


def plain(data, signal, reference, inner, tcal, seconds):
    off, on = (data[rows].astype(float) for rows in reference)
    tsys = tcal * (mean(off[:, inner]) / mean(on[:, inner] - off[:, inner]) + 0.5)
    weights = seconds / tsys**2
    ref = off + on
    excess = (np.add(data[signal[0]], data[signal[1]], dtype=float) - ref) / ref
    blank = np.isnan(excess)
    excess[blank] = 0
    lost = weights @ blank if blank.any() else 0
    return tsys, (weights * tsys) @ excess, lost, np.count_nonzero(blank)


def tuned(data, signal, reference, inner, tcal, seconds):
    tsys = np.empty(len(seconds))
    total, lost, off, on, sig, other = np.zeros((6, data.shape[1]))
    blanks = 0
    for k in range(len(seconds)):
        off[:], on[:] = data[reference[0][k]], data[reference[1][k]]
        level = off[inner].mean()
        step = on[inner].mean() - level
        if np.isnan(step):
            level, step = mean(off[inner]), mean(on[inner] - off[inner])
        tsys[k] = tcal[k] * (level / step + 0.5)
        weight = seconds[k] / tsys[k] ** 2
        sig[:], other[:] = data[signal[0][k]], data[signal[1][k]]
        off += on
        sig += other
        sig -= off
        sig /= off
        sig *= tsys[k] * weight
        blank = np.isnan(sig)
        if blank.any():
            sig[blank] = 0
            lost[blank] += weight
            blanks += blank.sum()
        total += sig
    return tsys, total, lost, blanks


def average(sums, data, meta, signal, reference):
    """Each scan is its diode-off and its diode-on row numbers."""
    n = data.shape[1]
    inner = slice(n // 10, n - n // 10 + 1)
    t_sig, t_ref = (meta["EXPOSURE"][off] + meta["EXPOSURE"][on] for off, on in (signal, reference))
    seconds = t_sig * t_ref / (t_sig + t_ref)
    tsys, total, lost, blanks = sums(data, signal, reference, inner, meta["TCAL"][reference[0]], seconds)
    weights = seconds / tsys**2
    ta = total / (weights.sum() - lost)
    system = np.sqrt(seconds.sum() / weights.sum())
    bends = np.abs(ta[:-4] - 2 * ta[2:-2] + ta[4:])[inner]
    ideal = (system + np.nanmedian(ta[inner])) / np.sqrt(seconds.sum() * meta["FREQRES"][signal[0][0]])
    return {
        "DATA": ta,
        "TSYS": system,
        "EXPOSURE": seconds.sum(),
        "DURATION": sum(meta["DURATION"][rows].sum() for rows in signal),
        "RMS": 1.4826 * np.nanmedian(bends) / np.sqrt(6),
        "RMSIDEAL": ideal,
        "FLAGFRAC": blanks / (n * len(seconds)),
    }


def calibrate(sums, raw, out):
    checksum = ThreadPoolExecutor(1).submit(sha256, raw)
    if sums is plain:
        checksum.result()
    unit = fits.open(raw, memmap=True)["SINGLE DISH"]
    table = unit.data.view(np.ndarray)
    keys = ["SCAN", "IFNUM", "PLNUM", "FDNUM"]
    wanted = keys + ["CAL", "OBSMODE", "PROCSEQN", "EXPOSURE", "DURATION", "TCAL", "FREQRES"]
    meta = {name: np.array(table[name]) for name in wanted}
    groups = {}
    for row, (*key, cal) in enumerate(zip(*(meta[name].tolist() for name in keys + ["CAL"]))):
        groups.setdefault(tuple(key), ([], []))[cal == b"T"].append(row)
    firsts, results = [], []
    for (scan, *tuning), signal in groups.items():
        first = signal[0][0]
        if b"PSWITCHON" in meta["OBSMODE"][first]:
            partner = scan + (1 if meta["PROCSEQN"][first] == 1 else -1)
            firsts.append(first)
            results.append(average(sums, table["DATA"], meta, signal, groups[(partner, *tuning)]))

    rows = table[firsts]
    values = {name: rows[name] for name in rows.dtype.names}
    values.update({name: np.array([result[name] for result in results]) for name in results[0]})
    to_lsrk = np.sqrt((LIGHT + rows["VFRAME"]) / (LIGHT - rows["VFRAME"]))
    values.update(CRVAL1=rows["CRVAL1"] * to_lsrk, CDELT1=rows["CDELT1"] * to_lsrk)
    values.update(CTYPE1=["FREQ-LSR"] * len(rows), TUNIT7=["K"] * len(rows))
    forms = {column.name: column.format for column in unit.columns}
    columns = [fits.Column(name, forms.get(name, "D"), array=array) for name, array in values.items()]
    primary = fits.PrimaryHDU()
    primary.header.add_history(f"Input {os.path.basename(raw)}")
    primary.header.add_history(f"SHA256 {checksum.result()}")
    spectra = fits.BinTableHDU.from_columns(columns, name="SINGLE DISH")
    fits.HDUList([primary, spectra]).writeto(out, overwrite=True)


def compare(*paths):
    a, b = (fits.getdata(path, "SINGLE DISH") for path in paths)
    sums = [[line for line in fits.getheader(path)["HISTORY"] if "SHA256" in line] for path in paths]
    assert sums[0][0].split() == sums[1][0].split(), sums
    for name in "SCAN", "PLNUM", "TSYS", "EXPOSURE", "CRVAL1", "CDELT1":
        np.testing.assert_allclose(a[name], b[name], rtol=1e-12, err_msg=name)
    np.testing.assert_allclose(a["DATA"], b["DATA"], rtol=0, atol=1e-6)
    print(f"{len(a)} spectra agree, to {np.nanmax(np.abs(a['DATA'] - b['DATA'])):.1e} K")


if sys.argv[1] == "compare":
    compare(*sys.argv[2:])
else:
    calibrate({"plain": plain, "tuned": tuned}[sys.argv[1]], *sys.argv[2:])
