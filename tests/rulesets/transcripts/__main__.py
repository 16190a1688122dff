from tests.rulesets.transcripts import FOLDER, told

for script in FOLDER.glob("*.json"):
    script.with_suffix(".txt").write_text(told(script.stem), encoding="utf-8")
