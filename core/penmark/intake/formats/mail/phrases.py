"""What mail programs and companies write around a message, in several languages."""

import re


def _any(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


ADDRESS = re.compile(r"\w@[\w-]+\.\w")
TIME_OR_DATE = re.compile(r"\d[:h]\d\d|\d[./-]\d\d?[./-]\d|(?:19|20)\d\d(?!\d)")
WROTE = _any(
    r"\b(?:wrote|writes|a écrit|escribió|escreveu|ha scritto|skrev|napisał\S*|написал\S*|пишет)\s?:$",
    r"\b(?:schrieb|schreef)\b.{0,160}:$",
    r"(?:書きました|のメール|のメッセージ|写道|寫道|작성)\s?[:：]$",
)
ATTRIBUTION_OPENING = _any(
    r"(?:On|Am|Le|El|Em|No dia|Il|Op|Den|På|W dniu|In a message dated|At)\b.{0,30}\d", r"(?:在\s?)?\d{1,4}[年/.-]"
)
# Yahoo's plain text runs the reply, this line and the quoted message together.
RUN_IN_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Em) [^<>\n]{0,12}\d[^<>\n]{0,40}\d:\d\d[^<>\n]{0,80}<[^<>\s]+@[^<>\s]+>"
    r" ?(?:wrote|a écrit|escribió|escreveu|Folgendes geschrieben)\s?:"
    r"|On \w+day, [^<>\n]{0,30}\d:\d\d[^<>\n]{0,80}<[^<>\s]+@[^<>\s]+> ?wrote:"
)
FORWARD = _any(
    r"(?:Begin )?forwarded message(?: from .{1,100})?|Forwarded by .{1,100}|Weitergeleitete Nachricht",
    r"Anfang der weitergeleiteten (?:Nachricht|E[-‑]Mail)|(?:Début du )?message (?:transféré|réexpédié)",
    r"(?:Inicio del )?mensaje reenviado|(?:Início da )?mensagem (?:re)?encaminhada|(?:Inizio )?messaggio inoltrato",
    r"(?:Begin )?doorgestuurd bericht|転送(?:された)?メッセージ|転送メール",
)
ORIGINAL = _any(
    r"Original (?:Message|Appointment)|Reply message|Ursprüngliche Nachricht|Original-?nachricht",
    r"Message d['’]origine|Message original|Mensaje original|Mensagem original|Messaggio originale",
    r"Oorspronkelijk bericht|元のメッセージ|オリジナル\s?メッセージ|原始邮件",
)
FROM_FIELD = _any(r"\*?(?:From|Von|De|Da|Van|Från|Fra|Od|От|差出人|送信者|送信元|发件人|寄件者)\s?\*?[:：]")
OTHER_FIELD = _any(
    r"\*?(?:Sent|To|Cc|Date|Subject|Gesendet|An|Datum|Betreff|Envoyé|À|A|Pour|Objet|Sujet|Enviad[oa](?: el| em)?"
    r"|Para|Fecha|Asunto|Data|Assunto|Inviato|Oggetto|Verzonden|Aan|Onderwerp|Skickat|Sendt|Till?|Ämne|Emne"
    r"|Отправлено|Кому|Тема|送信日時|日時|日付|宛先|件名|发送时间|收件人|主题)\s?\*?[:：]"
)
_DEVICE = r".{0,40}\b(?:iPhone|iPad|Android|Samsung|Galaxy|BlackBerry|Huawei|Outlook|Yahoo|Windows|Proton ?Mail|"
_DEVICE += r"(?:smart)?phone|mobile(?: device)?|tablet|Gmail|AOL|Xperia)\b"
DEVICE_LINE = _any(
    rf"(?:Sent (?:from|via|with|using)|Envoyé (?:de|depuis|à partir de)|Enviado (?:desde|do|de)|Inviato da"
    rf"|Verstuurd vanaf|Gesendet (?:von|mit)){_DEVICE}(?:(?: [\w/]+){{0,4}}\.?|[.,] (?:Please )?excuse .{{1,40}})",
    rf"(?:Von meinem|Diese Nachricht wurde von meinem){_DEVICE}.{{0,30}} gesendet\.?",
    r"(?:Get|Obtener|Obter o|Télécharge[rz]|Obtenir) Outlook (?:for|para|pour) \w+|Outlook für \w+ (?:beziehen|holen)",
    r"(?:私の)?[A-Za-z][\w !]{0,30}から送信|Outlook for \w+ ?を(?:取得|入手)",
)
CLOSING = _any(
    r"(?:(?:with )?(?:kind(?:est)?|best|warm(?:est)?|many) )?(?:regards|wishes|thanks)|best|cheers|all the best",
    r"thank you|thanks (?:and|&) regards|(?:yours )?(?:sincerely|faithfully|truly)|yours",
    r"(?:mit )?(?:\w+ )?gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|(?:bien |très )?cordialement|bien à (?:vous|toi)|amitiés",
    r"(?:un )?(?:cordial )?saludos?(?: cordiales)?|atentamente|atenciosamente|(?:com os melhores )?cumprimentos",
    r"(?:um )?abraços?|(?:cordiali|distinti) saluti|met vriendelijke groet(?:en)?",
    r".{0,20}(?:よろしく|宜しく)お願い.{0,8}|敬具|以上",
)
CONTACT = _any(
    r"(?:\+|\b0|\(\d|\b\d{3}[-.])\d?[\d ()./-]{7,}\d|\w@[\w-]+\.\w|https?://|www\.|〒|\s\|\s",
    r"\b(?:tel|tél|fax|phone|mobile?|cell|telefon|teléfono|e-?mail)\b\.?\s?[:：+\d]",
    r"\b(?:Ltd|Limited|Inc|LLC|LLP|plc|GmbH|SARL|Lda)\b|株式会社|有限会社|合同会社|㈱",
)
POSTSCRIPT = _any(r"P\.? ?(?:P\.? ?)?[SD]\b|追伸")
# A disclaimer speaks of the message, of secrecy and of its proper reader; a writer seldom does all three.
DISCLAIMER_PARTS = (
    _any(
        r"confidential|privileged|vertraulich|confiden[ct]i|riservat|vertrouwelijk|機密|秘密|守秘|誤って|心当たり",
    ),
    _any(
        r"th(?:is|e) (?:e-?mail|message|communication|transmission)|diese[r]? (?:e-?mail|nachricht)",
        r"ce (?:message|courriel|e-?mail|mail)|est[ea] (?:mensaje|correo|mensagem|e-?mail)|questo messaggio",
        r"dit (?:bericht|e-?mail)|(?:この|本)(?:電子|E)?メール",
    ),
    _any(
        r"intended (?:only |solely |exclusively )?(?:for|recipient)|addressee|in error|by mistake|unauthori[sz]ed",
        r"adressat|empfänger|irrtümlich|destinat[aá]|par erreur|por error|por engano|geadresseerde|削除|破棄",
    ),
)
NOTICE = _any(
    r"(?:please )?consider the environment before printing|this (?:e-?mail|message) has been (?:checked|scanned) ",
    r"you received this message because you are subscribed|to unsubscribe(?: from this|,)|.{0,60} mailing list$",
    r"(?:caution|warning|\[?external\]?):? this (?:e-?mail|message) (?:originated|came|was sent) from outside",
    r".{0,80}\bregistered in (?:England|Scotland)\b.{0,40}\d{5}|sitz der gesellschaft:",
)
INSERTED = re.compile(r"\[(?:cid|image): ?[^\[\]\n]{1,200}\]|(?<=\S)<(?:mailto:|https?://|tel:)[^<>\s]{1,2000}>|\ufffc")
