"""Shows how rendering time grows with length: `python -m tests.benchmarks.prose_scaling`.

Each ratio is the time for 20,000 characters over the time for 5,000. Linear is 4, and quadratic is 16.
"""

import time
import timeit
from statistics import median

from fights.prose import to_bbcode, to_discord, to_html, to_markdown, to_plain

SHORT, LONG = 5_000, 20_000
OPEN, CLOSE = "[b][i][u][s]||", "||[/s][/u][/i][/b]"
FORMATS = [to_html, to_bbcode, to_markdown, to_discord, to_plain]


def repeated(piece, start="", end=""):
    return lambda length: start + piece * ((length - len(start + end)) // len(piece)) + end


def nested(opening, closing):
    return lambda length: "x".join(half * (length // len(opening + closing)) for half in (opening, closing))


SHAPES = {
    "ordinary prose": repeated('She *leans in*. "**Now**," she says, and the bell rings twice. ((brb))\n\n'),
    "unclosed stars": repeated("*a **b "),
    "unclosed tags": repeated("[b][quote][spoiler=a]"),
    "unclosed labels": repeated("[spoiler="),
    "unclosed brackets": repeated("((a ||b "),
    "unopened marks": repeated("a* b)) [/i]"),
    "nested stars": nested("*a **b ", " c** d*"),
    "nested styles": nested("[b]a[i]b[u]c[s]", "[/s]d[/u]e[/i]f[/b]"),
    "nested boxes": nested("[quote]a\n[spoiler]", "[/spoiler]b\n[/quote]"),
    "nested brackets": nested("((a ", " b))"),
    "crossed boxes": nested("[quote][spoiler]", "[/quote]"),
    "overlapping styles": repeated("[b]a[i]b[/b]c[u]d[/i]e[/u]"),
    "one run of stars": repeated("*"),
    "one run of spaces": repeated(" ", "*a", "b*"),
    "one unfinished face": repeated("^", "*"),
    "short lines": repeated(">a\n"),
    "shortest asides": repeated(">\n"),
    "shortest lines": repeated("a\n"),
    "blank lines": repeated("\n"),
    "short italics": repeated("*a* "),
    "stars between commas": repeated("*,"),
    "short brackets": repeated("(())"),
    "short bars": repeated("||a"),
    "lone brackets": repeated("["),
    "lone bars and stars": repeated("|*"),
    "styled paragraphs": repeated("a\n\n", f"[ooc]{OPEN}", f"a{CLOSE}[/ooc]"),
    "styled lines": repeated("a\n", f"[ooc]{OPEN}", f"a{CLOSE}[/ooc]"),
    "every style at once": repeated(
        "a\n\n", f"[ooc][size=7][color=red][sub][sup]{OPEN}", f"a{CLOSE}[/sup][/sub][/color][/size][/ooc]"
    ),
    "quoted lines": repeated("> a\nb\n"),
    "small asides": repeated("-# >a\n"),
    "short underscores": repeated("_a_ "),
    "rules": repeated("[hr]a"),
    "unclosed asides": repeated("[quote](ooc (a)"),
    "many colours": lambda length: "".join(f"[color={n:03x}]a[/color]" for n in range(length // 20)),
    "many links": lambda length: "".join(f"[url=a.b{n:03x}]a[/url]" for n in range(length // 19)),
    "many addresses": repeated("http://a/("),
    "almost addresses": repeated("www.-"),
    "address, then dots": repeated(".", "http://a/"),
    "address of brackets": repeated("(a).", "http://a/"),
    "one long host": repeated("a-", "http://"),
}


def seconds(render, text):
    return timeit.timeit(lambda: render(text), timer=time.process_time, number=1)


def growth(render, shape):
    """The ratio, and the longer time. The two lengths take turns, so that a busy machine slows both alike."""
    rounds = [(seconds(render, shape(SHORT)), seconds(render, shape(LONG))) for _ in range(5)]
    return median(long / short for short, long in rounds), median(long for _, long in rounds)


def main():
    print(f"{'':22}" + "".join(f"{render.__name__:>18}" for render in FORMATS))
    for name, shape in SHAPES.items():
        results = [growth(render, shape) for render in FORMATS]
        print(f"{name:22}" + "".join(f"{ratio:7.1f} ({taken * 1000:5.1f} ms)" for ratio, taken in results))


if __name__ == "__main__":
    main()
