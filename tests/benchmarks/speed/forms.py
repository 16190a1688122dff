"""What a browser would send for a form. An HTML parser would cost the load test more than the server's reply does."""

import re
from html import unescape

CONTROL = re.compile(r"<input\b([^>]*)>|<select\b([^>]*)>(.*?)</select>|<textarea\b([^>]*)>\n?(.*?)</textarea>", re.S)
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def attributes(tag):
    return {name: unescape(value) for name, value in ATTRIBUTE.findall(tag)}


def inputs(html, containing):
    """The inputs of the form that has that text in it, left as they came. None if there is no such form."""
    if (inside := html.find(containing)) < 0:
        return None
    values = {}
    form = html[html.rfind("<form", 0, inside) : html.index("</form>", inside)]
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
