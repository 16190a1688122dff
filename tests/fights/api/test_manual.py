"""The API's page in the manual is complete."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[3] / "docs/programmers/api.md").read_text()


def keys_taken(operation, schemas):
    query = {each["name"] for each in operation.get("parameters", []) if each["in"] == "query"}
    bodies = re.findall(r"#/components/schemas/(\w+)", str(operation.get("requestBody")))
    return query.union(*(schemas[name]["properties"] for name in bodies))


def test_each_request_has_a_row_with_the_keys_that_it_takes(client, db):
    document = client.get("/api/v1/openapi.json").json()
    real = {
        f"{method.upper()} {path.removeprefix('/api/v1')}": keys_taken(operation, document["components"]["schemas"])
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    rows = dict(re.findall(r"^\| `((?:GET|POST) /\S+)` \|([^|]*)\|", MANUAL, re.MULTILINE))
    listed = {
        request: set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", cell)))) for request, cell in rows.items()
    }
    assert set(listed) == set(real)
    assert {request: keys - listed[request] for request, keys in real.items() if keys - listed[request]} == {}
