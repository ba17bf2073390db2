"""English words that carry grammar and stance, and no topic."""

_DETERMINERS = """a an the this that these those each every either neither some any no all both half few fewer
little less least many much more most several enough such other others another own same various certain whole"""

_PRONOUNS = """i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
himself she her hers herself it its itself they them their theirs themselves one ones oneself who whom whose
which what whoever whomever whatever whichever somebody someone something anybody anyone anything everybody
everyone everything nobody none nothing thou thee thy thine ye u ur ya"""

_PREPOSITIONS = """aboard about above according across after against along alongside amid amidst among amongst
around as at atop before behind below beneath beside besides between beyond by concerning considering despite
down due during except excluding following for from in including inside into like near of off on onto
opposite out outside over past per plus regarding respecting round since through throughout till til to toward
towards under underneath unlike until unto up upon versus via with within without"""

_CONJUNCTIONS = """and or but nor so yet although though tho albeit because cos cuz if unless lest whether while
whilst whereas when whenever where wherever why how than once provided whereby wherein whereof whereupon"""

_AUXILIARIES = """am is are was were be been being have has had having do does did doing done can cannot could
may might must shall should will would ought need dare used gonna wanna gotta hath doth"""

_CONTRACTIONS = """ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't needn't
shan't shouldn't wasn't weren't won't wouldn't i'm i've i'd i'll you're you've you'd you'll he's he'd he'll
she's she'd she'll it's it'd it'll we're we've we'd we'll they're they've they'd they'll that's that'll there's
here's what's who's where's let's could've should've would've im ive dont cant didnt doesnt isnt wasnt wont
thats couldnt wouldnt havent"""

_ADVERBS = """not never always often sometimes seldom rarely usually ever already still just only even also too
very quite rather fairly pretty somewhat almost nearly hardly barely scarcely really truly actually indeed
certainly surely definitely probably possibly perhaps maybe apparently obviously clearly evidently basically
simply merely mostly mainly largely partly entirely completely totally wholly fully absolutely extremely highly
especially particularly generally exactly slightly relatively equally however nevertheless nonetheless moreover
furthermore therefore thus hence accordingly consequently otherwise instead likewise similarly meanwhile anyway
anyways anyhow somehow then now here there thence hereby herein hereafter heretofore herewith hitherto thereby
therein thereof thereafter thereto thereupon again ago soon later earlier lately recently currently previously
formerly immediately suddenly finally eventually afterwards once twice away back forth forward ahead apart aside
together alone else elsewhere somewhere anywhere everywhere nowhere far further farther well better best long
first second next last latter former unfortunately fortunately hopefully honestly frankly likely etc"""

_INTERJECTIONS = "yes yeah yep nope oh ah ok okay hey hmm um please alas lol haha"

_LIGHT_VERBS = """get gets got gotten getting go goes went gone going make makes made making take takes took taken
taking give gives gave given giving come comes came coming put puts let lets keep keeps kept seem seems seemed
appear appears appeared become becomes became say says said saying tell tells told think thinks thought know
knows knew known see sees saw seen want wants wanted try tries tried trying mean means meant find finds found
feel feels felt believe suppose guess begin began added"""

_LIGHT_NOUNS = "thing things way ways lot lots bit kind sort fact course matter order stuff time times two three"

FUNCTION_WORDS = frozenset(
    f"{_DETERMINERS} {_PRONOUNS} {_PREPOSITIONS} {_CONJUNCTIONS} {_AUXILIARIES} {_CONTRACTIONS} {_ADVERBS} "
    f"{_INTERJECTIONS} {_LIGHT_VERBS} {_LIGHT_NOUNS}".split()
)
