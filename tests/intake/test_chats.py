"""Model-written chats, in the layouts of several phones and languages."""

import pytest
from intake.builders import only_document, zip_of

from penmark.intake import read_bytes


def pooled(text, name="chat.txt"):
    batch = read_bytes(name, text.encode() if isinstance(text, str) else text)
    assert batch.failures == ()
    assert {document.kind for document in batch.documents} == {"chat"}
    return [(document.author, document.date, document.text) for document in batch.documents]


@pytest.mark.parametrize(
    ("stamp", "notice", "deleted"),
    [
        ("3/4/24, 7:02\u202fPM - ", "<Media omitted>", "You deleted this message"),
        ("04.03.24, 19:02 - ", "<Medien ausgeschlossen>", "Diese Nachricht wurde gelöscht."),
        ("04.03.24, 7:02 abends - ", "Plan.pdf (Datei angehängt)\nPlan.pdf", "null"),
        ("4/3/24, 7:02 p.\u00a0m. - ", "<Multimedia omitido>", "Se eliminó este mensaje."),
        ("4/3/24, 19:02 - ", "<Multimedia omitido>", "Eliminaste este mensaje."),
        ("04/03/2024 à 19:02 - ", "<Médias omis>", "Ce message a été supprimé"),
        ("04/03/2024 19:02 - ", "<Mídia oculta>", "Mensagem apagada"),
        ("04/03/24, 7:02 da tarde - ", "<Ficheiro não revelado>", "Esta mensagem foi apagada"),
        ("2024/03/04 19:02 - ", "<メディアなし>", "このメッセージは削除されました"),
        ("2024/03/04 午後7:02 - ", "IMG-20240304-WA0001.jpg (添付ファイル)", "メッセージを削除しました"),
        ("[3/4/24, 7:02:11\u202fPM] ", "\u200esticker omitted", "\u200eThis message was deleted."),
        ("[04.03.24, 19:02:11] ", "\u200eBild weggelassen", "\u200eVerpasster Sprachanruf"),
        ("[04/03/2024 19:02:11] ", "\u200eimage absente", "Plan.pdf • \u200e2 pages \u200edocument omitted"),
        ("[2024/03/04 19:02:11] ", "\u200e画像は含まれていません", "\u200eこのメッセージは削除されました。"),
    ],
)
def test_whatsapp_locales(stamp, notice, deleted):
    lines = ["Ann Reeve: Note: two\nlines", f"Bo: {notice}", "Bo: ok 👍", f"Ann Reeve: {deleted}", "Ann Reeve: bye"]
    assert pooled("\n".join(stamp + line for line in lines)) == [
        ("Ann Reeve", "2024-03-04", "Note: two lines\nbye"),
        ("Bo", "2024-03-04", "ok 👍"),
    ]


@pytest.mark.parametrize(
    ("days", "first"),
    [(["3/4/24", "3/14/24"], "2024-03-04"), (["3/4/24", "1/5/24"], "2024-04-03"), (["3/4/24", "3/5/24"], "2024")],
)
def test_the_order_of_day_and_month_is_shown_or_not_given(days, first):
    assert pooled("\n".join(f"{day}, 19:02 - Ann: hi" for day in days))[0][1] == first


def test_a_zipped_export_is_read_without_its_media():
    chat = "[04.03.24, 19:02:11] ~\u202fAnn: hi\n[04.03.24, 19:03:11] ~\u202fAnn: [03.03., 10:00] Bo: theirs\nmine"
    data = zip_of({"_chat.txt": chat, "00000001-PHOTO-2024-03-04.jpg": b"\xff\xd8\xff"})
    assert pooled(data, "WhatsApp Chat - Ann.zip") == [("Ann", "2024-03-04", "hi\nmine")]


@pytest.mark.parametrize(
    "export",
    [
        "[LINE] Chat history with Bo\nSaved on: 05/03/2024, 10:00\n\nMon, 04/03/2024\n"
        '10:02\tAnn Reeve\t"Two\nlines"\n10:03\tBo\t[Sticker]\n10:04\tBo\tOk then\n10:05\t\tBo unsent a message.\n'
        "10:06\tAnn Reeve\tBye now\n10:07\tBo\t☎ Call time 0:12\n",
        "Chat history with Bo\nSaved on: 3/5/2024, 10:00\n\nMon, 3/4/2024\n"
        '10:02 AM\tAnn Reeve\t"Two\nlines"\n10:04 AM\tBo\tOk then\n1:06 PM\tAnn Reeve\tBye now\n',
        "2024.03.04 Monday\n10:02 Ann Reeve Two\nlines\n10:03 Bo Stickers\n10:04 Bo Ok then\n"
        "10:05 Cy joined the group.\n10:06 Ann Reeve Bye now\n",
        "2024.03.04 月曜日\n10:02 Ann Reeve Two\nlines\n10:03 Bo 画像\n10:04 Bo Ok then\n10:06 Ann Reeve Bye now\n",
        '[LINE] Boとのトーク履歴\n保存日時：R6/03/05 10:00\n\nR6/03/04(月)\n午前10:02\tAnn Reeve\t"Two\nlines"\n'
        "午前10:04\tBo\tOk then\n午後1:06\tAnn Reeve\tBye now\n",
    ],
)
def test_line_layouts(export):
    assert pooled(export) == [("Ann Reeve", "2024-03-04", "Two lines\nBye now"), ("Bo", "2024-03-04", "Ok then")]


@pytest.mark.parametrize(
    "diary",
    [
        "04/03/2024, 09:10 - woke late\n04/03/2024, 11:00 - walked",
        "2024.03.04 Monday\n09:10 Woke late\n11:00 Walked far",
    ],
)
def test_a_diary_is_no_chat(diary):
    assert only_document("diary.txt", diary).kind is None


def test_a_nickname_is_a_sender_and_a_notice_with_a_colon_is_none():
    lines = ['Robert "Bo" Lind\u00a0:\u00a0hi', 'Ann heeft het onderwerp gewijzigd naar "Plan: zomer"']
    assert pooled("\n".join(f"04-03-2024 19:02 - {line}" for line in lines)) == [
        ('Robert "Bo" Lind', "2024-03-04", "hi")
    ]
