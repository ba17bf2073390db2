"""Did one person write both?"""

from penmark.ui import display
from penmark.ui.cases import current, verification_runs
from penmark.ui.frame import page
from penmark.ui.verification import answer, comparison, evidence, inputs, trust

PURPOSE = "Weigh the evidence that two texts, in English or Japanese, share an author."

with page("Did one person write both?", PURPOSE) as lead:
    question = inputs.question()

    result = None
    with lead:
        current.announce()
        if question.known and question.questioned:
            result = answer.analyse(question, question.method)
            run = verification_runs.log(question, result)
            answer.show(result)
        elif question.known or question.questioned:
            answer.get_ready(question)
            side = "questioned" if question.known else "known"
            display.next_step(f"Add the {side} text.", "Choose, upload or paste it below.")
        else:
            display.next_step(
                "Add a text on each side, or try an example.",
                "Each side needs 25 words at the least, and some hundreds for a strong answer.",
            )

    if result:
        if not result.reason:
            display.section("The evidence")
            comparison.show(question, result)
            evidence.show(question, result)
            trust.show(question, result)
        verification_runs.keep(run, question, result)
