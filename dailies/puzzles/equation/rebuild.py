"""Writes the lists of Equation's answers."""

from dailies.puzzles.equation import answers

if __name__ == "__main__":
    for length in answers.LISTED_LENGTHS:
        lines = "".join(f"{answer}\n" for answer in answers.every(length))
        answers.file_of(length).write_text(lines, encoding="utf-8")
