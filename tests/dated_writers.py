"""Made-up writers with dated works. One of them takes up another's habits after 1945."""

from writers import japanese

YEARS = (1925, 1930, 1940, 1944, 1950, 1955, 1962)
CONVERT = "転向"


def dated_records():
    habits = {"丁寧": ("丁寧", "丁寧"), "硬派": ("硬派", "硬派"), CONVERT: ("気軽", "硬派")}
    return [
        {
            "id": f"{author}-{year}",
            "author": author,
            "date": str(year),
            "text": "\n".join(japanese(own[year > 1945], f"{author}{year}{number}", 16) for number in range(3)),
        }
        for author, own in habits.items()
        for year in YEARS
    ]
