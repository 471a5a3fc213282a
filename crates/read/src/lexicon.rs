//! The words that readers know, by language. This is plain data, all in lower case.

/// What one language contributes.
pub struct Lexicon {
    /// What a mail program puts before the subject of a reply, and of a forward.
    pub reply: &'static [&'static str],
    pub forward: &'static [&'static str],
    /// The names of the quoted headers that only a mail has: when it was sent, and its subject.
    pub mail_headers: &'static [&'static str],
    /// The one that says who sent it.
    pub sender: &'static [&'static str],
    /// Those that a timetable or a memo may have too.
    pub other_headers: &'static [&'static str],
    /// The verb in `On Monday, Ann wrote:`.
    pub wrote: &'static [&'static str],
    /// The words within the rule above a quoted message, and above a forwarded one.
    pub original: &'static [&'static str],
    pub forwarded: &'static [&'static str],
    /// Words with which a note points to the message under it.
    pub pointers: &'static [&'static str],
    /// Words of a mailing list's footer.
    pub footer: &'static [&'static str],
    /// What may follow or precede the time of day.
    pub day_periods: &'static [&'static str],
    /// Letters that are raised by custom, as in `1st` or `Mme`, and are no exponent.
    pub raised_endings: &'static [&'static str],
    /// Words that open the head of written minutes.
    pub minutes: &'static [&'static str],
    /// Descriptions of sounds that captions write as they write a speaker's name.
    pub sounds: &'static [&'static str],
    /// Headings that open a document without being its title.
    pub untitled: &'static [&'static str],
    /// The last word of a title that says what kind of document it is.
    pub kinds: &'static [&'static str],
    /// How the name of a court begins, and the words of a lawsuit's caption that are in no party's name.
    pub courts: &'static [&'static str],
    pub caption_words: &'static [&'static str],
}

const NONE: Lexicon = Lexicon {
    reply: &[],
    forward: &[],
    mail_headers: &[],
    sender: &[],
    other_headers: &[],
    wrote: &[],
    original: &[],
    forwarded: &[],
    pointers: &[],
    footer: &[],
    day_periods: &[],
    raised_endings: &[],
    minutes: &[],
    sounds: &[],
    untitled: &[],
    kinds: &[],
    courts: &[],
    caption_words: &[],
};

/// A list of a [`Lexicon`].
pub type List = fn(&Lexicon) -> &'static [&'static str];

/// The entries of one list, in all languages.
pub fn all(list: List) -> impl Iterator<Item = &'static str> {
    LANGUAGES.iter().flat_map(move |(_, lexicon)| list(lexicon)).copied()
}

/// The languages that have this entry, which is in lower case, in a list.
pub fn languages_with(list: List, entry: &str) -> impl Iterator<Item = &'static Lexicon> {
    LANGUAGES
        .iter()
        .map(|(_, lexicon)| lexicon)
        .filter(move |lexicon| list(lexicon).contains(&entry))
}

/// Whether a list has this entry, in any letter case.
pub fn has(list: List, entry: &str) -> bool {
    let entry = entry.trim();
    entry.len() < 60 && languages_with(list, &entry.to_lowercase()).next().is_some()
}

/// By ISO 639-1 code.
#[rustfmt::skip]
static LANGUAGES: &[(&str, Lexicon)] = &[
    ("en", Lexicon {
        pointers: &["below", "fyi", "forwarding", "forwarded", "following"],
        untitled: &["summary", "introduction", "abstract", "overview", "background", "executive summary",
            "issue summary", "motivation", "purpose", "preamble", "preface", "foreword", "contents",
            "table of contents", "agenda", "attendance", "attendees", "present", "result", "status", "title",
            "description", "media release", "press release", "for immediate release", "page", "exhibit",
            "untitled", "document", "powerpoint presentation", "slide", "draft", "confidential", "united states"],
        kinds: &["agreement", "contract", "amendment", "lease", "policy", "terms", "notice", "report", "proposal",
            "application", "minutes", "memorandum", "statement", "order", "opinion", "plan", "charter", "act"],
        courts: &["united states court", "united states district court", "united states bankruptcy court",
            "united states foreign", "in the united states", "in the supreme court", "supreme court of",
            "in the court of", "court of appeals", "in the high court", "foreign intelligence surveillance court"],
        caption_words: &["plaintiff", "defendant", "appellant", "appellee", "petitioner", "respondent", "debtor",
            "circuit", "district", "division", "filed"],
        reply: &["re"],
        forward: &["fw", "fwd", "forward"],
        mail_headers: &["sent", "subject"],
        sender: &["from"],
        other_headers: &["to", "cc", "bcc", "date", "re", "reply-to", "importance", "attachments"],
        wrote: &["wrote", "writes"],
        original: &["original message"],
        forwarded: &["forwarded", "begin forwarded message"],
        footer: &["mailing list", "unsubscribe", "listinfo", "subscribed to"],
        day_periods: &["am", "pm", "a.m.", "p.m."],
        raised_endings: &["st", "nd", "rd", "th", "d", "tm"],
        minutes: &["minutes", "present", "attendees", "attending", "apologies", "absent", "regrets",
            "in attendance"],
        sounds: &["music", "applause", "laughter", "laughs", "laughing", "inaudible", "silence", "sighs",
            "crosstalk", "cheering"],
    }),
    ("de", Lexicon {
        pointers: &["unten", "anbei", "nachfolgend"],
        untitled: &["zusammenfassung", "einleitung", "einführung", "inhalt", "tagesordnung"],
        reply: &["aw", "antw"],
        forward: &["wg"],
        mail_headers: &["gesendet", "betreff"],
        sender: &["von"],
        other_headers: &["an", "datum", "kopie"],
        wrote: &["schrieb"],
        original: &["ursprüngliche nachricht", "original-nachricht"],
        forwarded: &["weitergeleitete nachricht", "anfang der weitergeleiteten nachricht"],
        footer: &["mailingliste", "abmelden"],
        day_periods: &["uhr", "vorm.", "nachm."],
        minutes: &["protokoll", "anwesend", "teilnehmer"],
        sounds: &["musik", "applaus", "lachen"],
        ..NONE
    }),
    ("fr", Lexicon {
        pointers: &["dessous"],
        untitled: &["résumé", "sommaire", "préambule", "ordre du jour"],
        reply: &["réf", "rép"],
        forward: &["tr"],
        mail_headers: &["envoyé", "objet", "sujet"],
        sender: &["de"],
        other_headers: &["à", "pour"],
        wrote: &["a écrit"],
        original: &["message d'origine", "message original"],
        forwarded: &["message transféré", "début du message réexpédié"],
        footer: &["liste de diffusion", "désabonner"],
        raised_endings: &["e", "er", "re", "ère", "ème", "es", "ers", "èmes", "nde"],
        minutes: &["procès-verbal", "compte rendu", "présents"],
        sounds: &["musique", "applaudissements", "rires"],
        ..NONE
    }),
    ("es", Lexicon {
        pointers: &["abajo", "reenvío"],
        sender: &["de"],
        untitled: &["resumen", "introducción", "índice"],
        forward: &["rv", "reenviado"],
        mail_headers: &["enviado", "enviado el", "asunto"],
        other_headers: &["para", "fecha"],
        wrote: &["escribió"],
        original: &["mensaje original"],
        forwarded: &["mensaje reenviado", "inicio del mensaje reenviado"],
        footer: &["lista de correo"],
        day_periods: &["a.", "p.", "m."],
        raised_endings: &["o", "a", "os", "as", "do", "ro", "to"],
        minutes: &["acta", "asistentes"],
        sounds: &["música", "aplausos", "risas"],
        ..NONE
    }),
    ("pt", Lexicon {
        sender: &["de"],
        reply: &["res"],
        forward: &["enc"],
        mail_headers: &["enviada", "enviada em", "enviado em", "assunto"],
        other_headers: &["data"],
        wrote: &["escreveu"],
        original: &["mensagem original"],
        forwarded: &["mensagem encaminhada"],
        minutes: &["ata", "presentes"],
        ..NONE
    }),
    ("it", Lexicon {
        reply: &["r", "rif"],
        forward: &["i", "inoltro"],
        mail_headers: &["inviato", "oggetto"],
        sender: &["da"],
        other_headers: &["a"],
        wrote: &["ha scritto"],
        original: &["messaggio originale"],
        forwarded: &["messaggio inoltrato"],
        minutes: &["verbale", "presenti"],
        ..NONE
    }),
    ("nl", Lexicon {
        reply: &["antw"],
        forward: &["doorst"],
        mail_headers: &["verzonden", "onderwerp"],
        sender: &["van"],
        other_headers: &["aan"],
        wrote: &["schreef"],
        original: &["oorspronkelijk bericht"],
        forwarded: &["doorgestuurd bericht"],
        raised_endings: &["de", "ste"],
        minutes: &["notulen", "aanwezig"],
        ..NONE
    }),
    ("da", Lexicon {
        reply: &["sv"],
        forward: &["vs", "videresendt"],
        mail_headers: &["sendt", "emne"],
        sender: &["fra"],
        other_headers: &["til", "dato"],
        wrote: &["skrev"],
        original: &["oprindelig meddelelse"],
        forwarded: &["videresendt"],
        ..NONE
    }),
    ("no", Lexicon {
        reply: &["sv"],
        forward: &["vs"],
        mail_headers: &["sendt", "emne"],
        sender: &["fra"],
        other_headers: &["til", "kopi"],
        wrote: &["skrev"],
        original: &["opprinnelig melding"],
        forwarded: &["videresendt"],
        ..NONE
    }),
    ("sv", Lexicon {
        reply: &["sv"],
        forward: &["vb"],
        mail_headers: &["skickat", "ämne"],
        sender: &["från"],
        other_headers: &["till", "kopia"],
        wrote: &["skrev"],
        original: &["ursprungligt meddelande"],
        forwarded: &["vidarebefordrat"],
        day_periods: &["fm", "em"],
        ..NONE
    }),
    ("fi", Lexicon {
        reply: &["vs"],
        forward: &["vl"],
        mail_headers: &["lähetetty", "aihe"],
        sender: &["lähettäjä"],
        other_headers: &["vastaanottaja", "kopio"],
        wrote: &["kirjoitti"],
        original: &["alkuperäinen viesti"],
        forwarded: &["välitetty"],
        day_periods: &["klo", "ap.", "ip."],
        ..NONE
    }),
    ("pl", Lexicon {
        reply: &["odp"],
        forward: &["pd"],
        mail_headers: &["wysłano", "wysłane", "temat"],
        sender: &["od"],
        other_headers: &["do", "dw"],
        wrote: &["napisał", "pisze"],
        original: &["wiadomość oryginalna"],
        forwarded: &["wiadomość przekazana"],
        ..NONE
    }),
    ("cs", Lexicon {
        reply: &["odp"],
        forward: &["předat"],
        mail_headers: &["odesláno", "předmět"],
        sender: &["od"],
        other_headers: &["komu"],
        wrote: &["napsal"],
        original: &["původní zpráva", "původní e-mail"],
        forwarded: &["přeposlaná zpráva"],
        ..NONE
    }),
    ("hu", Lexicon {
        reply: &["vá"],
        forward: &["továbbítás"],
        mail_headers: &["elküldve", "tárgy"],
        sender: &["feladó"],
        other_headers: &["címzett"],
        wrote: &["írta"],
        original: &["eredeti üzenet"],
        forwarded: &["továbbított üzenet"],
        ..NONE
    }),
    ("tr", Lexicon {
        reply: &["ynt"],
        forward: &["i̇lt", "ilt"],
        mail_headers: &["gönderildi", "gönderilen", "konu"],
        sender: &["kimden"],
        other_headers: &["kime", "tarih"],
        wrote: &["yazdı"],
        original: &["özgün ileti"],
        forwarded: &["iletilen ileti"],
        day_periods: &["öö", "ös"],
        ..NONE
    }),
    ("el", Lexicon {
        reply: &["απ", "σχετ"],
        forward: &["πρθ"],
        mail_headers: &["στάλθηκε", "θέμα"],
        sender: &["από"],
        other_headers: &["προς"],
        wrote: &["έγραψε"],
        original: &["αρχικό μήνυμα"],
        forwarded: &["προωθημένο μήνυμα"],
        day_periods: &["π.μ.", "μ.μ."],
        ..NONE
    }),
    ("ru", Lexicon {
        untitled: &["введение", "аннотация", "содержание"],
        reply: &["ответ", "отв"],
        forward: &["пересл"],
        mail_headers: &["отправлено", "тема"],
        sender: &["от"],
        other_headers: &["кому", "копия", "дата"],
        wrote: &["писал", "пишет"],
        original: &["исходное сообщение"],
        forwarded: &["пересылаемое сообщение", "пересланное сообщение"],
        minutes: &["протокол", "присутствовали"],
        sounds: &["музыка", "смех"],
        ..NONE
    }),
    ("he", Lexicon {
        reply: &["תשובה", "השב"],
        forward: &["הועבר"],
        mail_headers: &["נשלח", "נושא"],
        sender: &["מאת"],
        other_headers: &["אל"],
        forwarded: &["הודעה שהועברה"],
        ..NONE
    }),
    ("ar", Lexicon {
        reply: &["رد"],
        forward: &["إعادة توجيه"],
        mail_headers: &["تم الإرسال", "الموضوع"],
        sender: &["من"],
        other_headers: &["إلى"],
        wrote: &["كتب"],
        day_periods: &["ص", "م"],
        ..NONE
    }),
    ("id", Lexicon {
        reply: &["bls"],
        forward: &["trs", "terusan"],
        mail_headers: &["terkirim", "dikirim", "subjek"],
        sender: &["dari"],
        other_headers: &["kepada"],
        wrote: &["menulis"],
        original: &["pesan asli"],
        forwarded: &["pesan terusan"],
        ..NONE
    }),
    ("vi", Lexicon {
        reply: &["trả lời"],
        forward: &["chuyển tiếp"],
        mail_headers: &["đã gửi", "chủ đề"],
        sender: &["từ"],
        other_headers: &["đến"],
        wrote: &["đã viết"],
        ..NONE
    }),
    ("th", Lexicon {
        reply: &["ตอบกลับ"],
        forward: &["ส่งต่อ"],
        mail_headers: &["ส่ง", "เรื่อง"],
        sender: &["จาก"],
        other_headers: &["ถึง"],
        day_periods: &["น."],
        ..NONE
    }),
    ("zh", Lexicon {
        untitled: &["摘要", "引言", "概述", "目录"],
        reply: &["回复", "答复", "回覆"],
        forward: &["转发", "轉寄", "轉發"],
        mail_headers: &["发送时间", "主题", "寄件日期", "主旨"],
        sender: &["发件人", "寄件者"],
        other_headers: &["收件人", "抄送", "收件者"],
        wrote: &["写道", "寫道"],
        original: &["原始邮件", "原始郵件"],
        forwarded: &["转发的邮件", "转发邮件"],
        day_periods: &["上午", "下午", "中午", "晚上", "凌晨", "清晨", "傍晚"],
        minutes: &["会议纪要", "出席"],
        sounds: &["笑", "笑声", "掌声", "音乐"],
        ..NONE
    }),
    ("ja", Lexicon {
        untitled: &["はじめに", "概要", "目次"],
        reply: &["返信"],
        forward: &["転送"],
        mail_headers: &["送信日時", "件名"],
        sender: &["差出人"],
        other_headers: &["宛先"],
        wrote: &["書きました"],
        original: &["元のメッセージ"],
        forwarded: &["転送メッセージ"],
        day_periods: &["午前", "午後"],
        minutes: &["議事録", "出席者"],
        sounds: &["笑", "笑い", "笑い声", "拍手", "音楽", "ため息"],
        ..NONE
    }),
    ("ko", Lexicon {
        untitled: &["요약", "서론", "목차"],
        reply: &["회신", "답장"],
        forward: &["전달"],
        mail_headers: &["보낸 날짜", "제목"],
        sender: &["보낸 사람"],
        other_headers: &["받는 사람", "참조"],
        wrote: &["작성"],
        original: &["원본 메시지"],
        forwarded: &["전달된 메시지"],
        day_periods: &["오전", "오후"],
        minutes: &["회의록", "참석자"],
        sounds: &["웃음", "박수", "음악"],
        ..NONE
    }),
];
