"""Model-written messages, in the layouts of common mail programs."""

import base64
from email.message import EmailMessage

import pytest
from compressed_rtf import compress
from intake.builders import msg_of, only_document, reasons

from penmark.intake import read_bytes

OWN = "The ledger is in the blue cabinet.\nAsk me for the key on Friday."
THEIRS = "Where did you put it?"
HEAD = "From: Ann Reeve <ann@example.com>\nDate: Mon, 4 Mar 2024 23:30:00 -0800\n"
BO = "Bo Lind <bo@example.com>"


def mail(body, kind="text/plain; charset=utf-8", head=HEAD):
    return only_document("a.eml", f"{head}Content-Type: {kind}\n\n{body}")


@pytest.mark.parametrize(
    "lead_in",
    [
        "On 3/4/24 10:02, Bo Lind wrote:",
        "Bo Lind wrote:",
        "Am 04.03.24 um 10:02 schrieb Bo Lind:",
        "Am Mo., 4. März 2024 um 10:02 Uhr schrieb Bo Lind <\nbo@example.com>:",
        "Le 04/03/2024 à 10:02, Bo Lind a écrit\u00a0:",
        f"Le lun. 4 mars 2024 à 10:02, {BO} a\nécrit :",
        "El 4/3/24 a las 10:02, Bo Lind escribió:",
        f"Em seg., 4 de mar. de 2024 às 10:02, {BO}\nescreveu:",
        "Op 04-03-2024 om 10:02 schreef Bo Lind:",
        f"2024/03/04 10:02、{BO}のメール:",
        f"ma 4.3.2024 klo 10.02 {BO} kirjoitti:",
    ],
)
def test_replies_above_below_and_between_marked_quotes(lead_in):
    first, second = OWN.split("\n")
    quote = f"{lead_in}\n> {THEIRS}\n"
    for body in (f"{OWN}\n\n{quote}", f"{quote}\n{OWN}", f"{quote}{first}\n> And the key?\n{second}"):
        assert mail(body).text == OWN


@pytest.mark.parametrize(
    "lead_in",
    [
        f"    On Monday, March 4, 2024, 10:02:11 AM EST, {BO} wrote:  \n",
        f"Am Montag, 4. März 2024 um 10:02:11 MEZ hat {BO} Folgendes geschrieben:",
        f"________________________________\nVon: {BO}\nGesendet: Montag, 4. März 2024 10:02\nAn: Ann\nBetreff: x\n",
        "De\u00a0: Bo Lind\nEnvoyé\u00a0: lundi 4 mars 2024 10:02\nÀ\u00a0: Ann\nObjet\u00a0: x\n",
        "De: Bo Lind\nEnviado el: lunes, 4 de marzo de 2024 10:02\nPara: Ann\nAsunto: x\n",
        "*From:* Bo Lind\n*Sent:* Monday\n*To:* Ann\n",
        f"Lähettäjä: {BO}\nLähetetty: 4. maaliskuuta 2024 10:02\nVastaanottaja: Ann\nAihe: x\n",
        "-----Ursprüngliche Nachricht-----",
        "---------- Forwarded message ---------\nFrom: Bo",
        "-------- Message transféré --------\nSujet : x",
        "Begin forwarded message:\n",
        "Anfang der weitergeleiteten Nachricht:\n",
        "---- Bo Lind wrote ----",
    ],
)
def test_unmarked_history_and_forwards_go_to_the_end(lead_in):
    document = mail(f"{OWN}\n\n{lead_in}\n{THEIRS}\n\nI looked everywhere.")
    assert document.text == OWN
    assert THEIRS in document.left_out[-1].text


def test_yahoo_runs_the_quote_into_the_reply():
    assert mail(f"{OWN}    On Monday, March 4, 2024, 10:02:11 AM EST, {BO} wrote: {THEIRS}").text == OWN


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nWhatever is worth doing is worth doing well, as they say.",
        "--\nHarbour Trust",
        "Ann Reeve\nTreasurer\n\nHarbour Trust",
        "Ann Reeve, FCA\nHarbour Trust\n+44 20 7946 0000",
        "Ann",
        "==========\nHarbour Trust\nwww.example.com\n==========",
        "Von meinem iPhone gesendet",
        "Sent from Yahoo Mail on Android",
        "Get Outlook for iOS<https://example.com/o>",
        "iPhoneから送信",
        "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige\nAdressat sind, löschen Sie sie.",
        "Ce message est confidentiel et réservé à ses destinataires.",
        "本メールには機密情報が含まれています。誤って受信された場合は、送信者にご連絡のうえ削除してください。",
        "_______________\nHarbour mailing list\nharbour@example.com",
    ],
)
def test_signatures_and_disclaimers(ending):
    assert mail(f"{OWN}\n\n{ending}\n").text == OWN


@pytest.mark.parametrize(
    "words",
    [
        "On 4 March 1850 Dickens wrote:\nNothing of note.",
        "The trip:\nFrom: Leeds\nTo: York\nDate: Friday\nBring a coat.",
        "This email is confidential, so please keep it from Bo.",
        "Ring the office on:\n020 7946 0000",
        "One thought.\n--\nAnd here is another one that I had on the way home.",
        "Sent from my desk, where I have been stuck all day.",
        "That was awful\n>_<",
        "Thanks,\nsee you there",
    ],
)
def test_own_words_that_look_added_stay(words):
    assert mail(words.replace("\n", "\n\n")).text == words


def test_a_postscript_outlives_the_signature():
    assert mail("Yes.\n\nBest,\nAnn Reeve\nTreasurer\n\nPS Bring the key.").text == "Yes.\nBest,\nPS Bring the key."


def test_flowed_text_joins_only_at_trailing_spaces():
    assert (
        mail("One \nline.\n Two.\n> Their \n> line.\n-- \nAnn", "text/plain; format=flowed").text == "One line.\nTwo."
    )
    assert mail("respon \nsible", "text/plain; format=flowed; delsp=yes").text == "responsible"


@pytest.mark.parametrize(
    "history",
    [
        f'<div class="moz-cite-prefix">On 3/4/24 10:02, Bo wrote:<br></div>'
        f'<blockquote type="cite">{THEIRS}</blockquote>',
        f'<div class="ydp1yahoo_quoted yahoo_quoted"><div>{THEIRS}</div></div>',
        f'<div id="Signature">Harbour Trust</div><hr><div><b>From:</b> {BO}<br><b>Sent:</b> Monday<br><b>To:</b> Ann'
        f"</div><div>{THEIRS}</div>",
        f'<div class="gmail_quote"><div class="gmail_attr">---------- Forwarded message ---------<br>'
        f"</div>{THEIRS}</div>",
    ],
)
def test_html_history(history):
    document = mail(f"<div>{OWN.replace(chr(10), '<br>')}</div>{history}", "text/html")
    assert document.text == OWN
    assert THEIRS in document.left_out[-1].text


def test_attachments_are_named_and_not_read():
    message, inner = EmailMessage(), EmailMessage()
    message["From"] = "Zoë Müller <zoe@example.com>"
    message.set_content(OWN)
    inner.set_content(THEIRS)
    message.add_attachment("Minutes.", filename="minutes.txt")
    message.add_attachment(inner)
    document = only_document("a.eml", message.as_bytes())
    assert (document.author, document.text, document.kind) == ("Zoë Müller", OWN, "email")
    assert reasons(document) == {"attachment": "minutes.txt", "forwarded message": THEIRS}


@pytest.mark.parametrize(
    ("charset", "data", "text"),
    [
        ("iso-8859-1", b"It\x92s 5\x80.", "It’s 5€."),
        ("shift_jis", "①髙台".encode("cp932"), "①髙台"),
        ("iso-2022-jp", b"\x1b$B-!$G$9\x1b(B", "①です"),
        ("no-such-set", "Zoë".encode(), "Zoë"),
    ],
)
def test_character_sets_as_programs_mean_them(charset, data, text):
    head = f"{HEAD}Content-Transfer-Encoding: base64\n"
    assert mail(base64.b64encode(data).decode(), f"text/plain; charset={charset}", head).text == text


def test_a_mailbox_names_its_bad_messages_and_gives_one_person_one_name():
    start = "From - Mon Mar 04 10:00:00 2024\n"
    messages = [f"{HEAD}\nOne.\n\nFrom here on, two.", f"{HEAD}\n", "From: ANN@example.com\n\nThree.", f"{HEAD}\n> No."]
    batch = read_bytes("Inbox", "".join(f"{start}{message}\n\n" for message in messages).encode())
    assert [(document.author, document.date, document.text) for document in batch.documents] == [
        ("Ann Reeve", "2024-03-04", "One.\nFrom here on, two."),
        ("Ann Reeve", None, "Three."),
        ("Ann Reeve", "2024-03-04", ""),
    ]
    assert [failure.name for failure in batch.failures] == ["Inbox:2"]


@pytest.mark.parametrize(
    "body",
    [
        {"1000001F": f"It’s here.\r\n\r\n-----Original Message-----\r\n{THEIRS}"},
        {"1000001E": "It’s here.".encode()},
        {"10130102": f"<p>It&rsquo;s here.</p><blockquote>{THEIRS}</blockquote>".encode()},
        {"10090102": compress(rb"{\rtf1\ansi\fromhtml1{\*\htmltag64 <p>}It\'92s here.\par}")},
    ],
)
def test_outlook_messages(body):
    document = only_document("a.msg", msg_of({"0C1A001F": "Ann Reeve", **body}))
    assert (document.author, document.date, document.text) == ("Ann Reeve", "2024-03-04", "It’s here.")


def test_a_signature_below_the_quote_and_a_padded_header():
    body = base64.b64encode(f"{OWN}\n> {THEIRS}\n--\nHarbour Trust".encode()).decode()
    assert mail(body, head=f"{HEAD}Content-Transfer-Encoding: base64  \n").text == OWN


def test_a_soft_line_break_that_a_relay_padded_still_joins():
    head = f"{HEAD}Content-Transfer-Encoding: Quoted-Printable \n"
    assert mail("The led= \t\nger is in the caf=C3=A9, by the caf=\né.", head=head).text == (
        "The ledger is in the café, by the café."
    )
