"""Draws each workload's lead over its fastest peer, as bars from 1 on a logarithmic axis."""

import math
from xml.sax.saxutils import escape

WIDTH, ROW, TOP, ONE, DOUBLING = 640, 22, 34, 250, 80


def draw(leads: dict[str, float]) -> str:
    height = TOP + ROW * len(leads) + 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        '<text x="8" y="20" font-weight="bold">Times as fast as the best of NumPy, Numba and JAX</text>',
    ]
    for power in range(-1, 5):
        x = ONE + power * DOUBLING
        parts.append(f'<path d="M{x} {TOP}V{height - 22}" stroke="{"#ddd" if power else "#333"}"/>')
        parts.append(f'<text x="{x}" y="{height - 6}" text-anchor="middle">{2.0**power:g}</text>')
    for row, (name, lead) in enumerate(sorted(leads.items(), key=lambda item: -item[1])):
        y, end = TOP + row * ROW, round(ONE + math.log2(lead) * DOUBLING)
        colour = "#2a6fb0" if lead >= 1 else "#c8552b"
        parts.append(f'<text x="8" y="{y + 15}">{escape(name)}</text>')
        parts.append(f'<rect x="{min(ONE, end)}" y="{y + 3}" width="{abs(end - ONE)}" height="16" fill="{colour}"/>')
        parts.append(f'<text x="{max(ONE, end) + 6}" y="{y + 15}">{lead:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])
