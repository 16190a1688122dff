"""What a browser would send for a form. An HTML parser would cost the load test more than the server's reply does."""

import re
from html import unescape

CONTROL = re.compile(r"<input\b([^>]*)>|<select\b([^>]*)>(.*?)</select>|<textarea\b([^>]*)>\n?(.*?)</textarea>", re.S)
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def attributes(tag):
    return {name: unescape(value) for name, value in ATTRIBUTE.findall(tag)}


def buttons(html):
    """The name and value of each."""
    return {(each.get("name"), each.get("value")) for each in map(attributes, re.findall(r"<button\b([^>]*)>", html))}


def form_with(html, pattern):
    """The first form that has that in it, or else nothing."""
    if not (inside := re.search(pattern, html)):
        return ""
    return html[html.rfind("<form", 0, inside.start()) : html.index("</form>", inside.start())]


def inputs(form):
    """Its inputs, left as they came."""
    values = {}
    for field, menu, options, box, text in CONTROL.findall(form):
        control = attributes(field or menu or box)
        is_unticked = control.get("type") in ("radio", "checkbox") and "checked" not in control
        if "name" not in control or "disabled" in control or is_unticked or control.get("type") == "file":
            continue
        if menu:
            choices = [attributes(each) for each in re.findall(r"<option\b([^>]*)>", options)]
            control["value"] = next((each for each in choices if "selected" in each), choices[0])["value"]
        values.setdefault(control["name"], []).append(unescape(text) if box else control.get("value", ""))
    return values
