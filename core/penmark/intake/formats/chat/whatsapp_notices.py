"""What WhatsApp writes into a message, in several languages."""

import re
from collections.abc import Iterator

from penmark.intake.formats.chat.pooling import ATTACHMENT, DELETED, SYSTEM
from penmark.intake.omissions import Cut, Piece, cut_matches

# An iPhone puts this mark before its own words, in every language.
_MARK = "\u200e"
_DELETED = re.compile(
    r"(?i)(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Mensagem apagada|Es[st]a mensagem foi (?:apag|elimin)ada"
    r"|(?:Você apagou|Apagou) es[st]a mensagem|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|U hebt dit bericht verwijderd|(?:この)?メッセージ[はがを]削除(?:され|し)ました)[.。]?"
)
_NOTICE = re.compile(
    r"(?i)(?:null|Missed (?:group )?(?:voice|video) call|Verpasster (?:Sprach|Video)anruf|Videollamada perdida"
    r"|Llamada (?:de voz )?perdida|Appel (?:vocal|vidéo) manqué|(?:Chamada|Ligação) de (?:voz|vídeo) perdida"
    r"|不在着信|(?:音声|ビデオ)通話の不在着信|Waiting for this message.*|live location shared|Live-Standort.{0,20}"
    r"|(?:Messages and calls are|Messages to this \w+ (?:and calls )?are now secured with) end-to-end encrypt.*"
    r"|(?:location|Standort|ubicación|position|localisation|localização|posizione|位置情報)\s?[:：] ?https?://\S+)\.?"
)
_POLL = re.compile(r"(?:POLL|UMFRAGE|ENCUESTA|SONDAGE|ENQUETE|SONDAGGIO|投票|アンケート)\s?:\n")
_MEDIA = re.compile(
    r"(?i)<[^<>\n]{0,40}(?:omitted|ausgeschlossen|weggelassen|omitid|omis|omess|ocult"
    r"|não revelado|Multimedia|メディア|Media|attached"
    r"|Anhang|adjunto|pièce jointe|anex|添付|медиа|省略)[^<>\n]{0,200}>"
    r"|[^\n]{1,200}\.\w{2,5} ?[(（](?:file attached|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado"
    r"|ficheiro anexado|file allegato|bestand bijgevoegd|[^()\n]{0,8}添付[^()\n]{0,8})[)）]"
    r"|[A-Z]{3}-\d{8}-WA\d{4}\.\w{2,5} \([^()\n]{1,30}\)"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted$"
)
_EDITED = re.compile(
    r"(?i)\u200e?<[^<>\n]{0,40}(?:edited|bearbeitet|edit[óa]|modifi[éc]|bewerkt|編集)[^<>\n]{0,20}>\s*$"
)
_FILE_NAME = re.compile(r"[^\n]{1,200}\.\w{2,5}(?: • .*)?\s*")
# Copying several messages gives each a short stamp and its sender.
_PASTED = re.compile(
    r"(?m)^\[(?:\d\d?[./]\d\d?[^\]\n]{0,8} \d\d?:\d\d|\d\d?:\d\d[^\]\n]{0,6}, \d)[^\]\n]{0,12}\] .{1,60}: .*"
)


def message_pieces(text: str, *, has_attachment: bool) -> Iterator[Piece]:
    """`has_attachment` says that an iPhone marked the whole line."""
    text = text.strip()
    bare = text.lstrip(_MARK)
    if _DELETED.fullmatch(bare):
        yield Cut(text, DELETED)
    elif media := _MEDIA.match(bare):
        caption = bare[media.end() :]
        # Android repeats a document's name where its caption would be.
        is_name = caption.strip() and media[0].startswith(caption.strip())
        yield Cut(bare if is_name else media[0] + " ", ATTACHMENT)
        yield from () if is_name else _written(caption)
    elif text.startswith(_MARK) or _NOTICE.fullmatch(bare) or _POLL.match(bare):
        yield Cut(text, ATTACHMENT if has_attachment else SYSTEM)
    elif _MARK in text and (has_attachment or _MEDIA.match(text.rpartition(_MARK)[2])):
        caption = text.partition(_MARK)[0]
        caption = "" if _FILE_NAME.fullmatch(caption) else caption
        yield caption
        yield Cut(text[len(caption) :], ATTACHMENT)
    else:
        yield from _written(text)


def _written(text: str) -> Iterator[Piece]:
    edited = _EDITED.search(text) if text.endswith(">") else None
    yield from cut_matches(text[: edited.start()] if edited else text, _PASTED, "quoted reply")
    if edited:
        yield Cut(" " + edited[0], SYSTEM)
