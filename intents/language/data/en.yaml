# English. Patterns use the notation of ../grammar.py; case and accents in them do not matter.
# Months, weekdays, separators, and the names of currencies and countries come from CLDR.

numbers:  # single words, in lower case and without accents
  words: {
    zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
    twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
    twenty: 20, thirty: 30, forty: 40, fourty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
  scales: {dozen: 12, hundred: 100, thousand: 1000, million: 1000000, billion: 1000000000, trillion: 1000000000000}
  suffixes: {k: 1000, grand: 1000, mn: 1000000, bn: 1000000000}  # only after digits
  articles: [a, an]
  after_tens: ["-"]
  after_scales: [and]

units:
  names:
    money: $ | € | £ | ¥ | ₹ | dollar[s] | buck[s] | euro[s] | pound[s] [sterling] | quid | peso[s] | yen | rupee[s] | franc[s]
    cent: cent[s] | ¢ | pence
    percent: "% | percent | per cent | pct | percentage"
    millisecond: millisecond[s] | ms | msec[s] | millis
    second: second[s] | sec[s] | s
    minute: minute[s] | min[s]
    hour: hour[s] | hr[s] | h
    day: day[s]
    week: week[s] | wk[s]
    month: month[s]
    year: (year[s] | yr[s]) [[-] old | of age]
    byte: byte[s]
    kilobyte: kilobyte[s] | kb
    megabyte: megabyte[s] | mb | meg[s]
    gigabyte: gigabyte[s] | gb
    terabyte: terabyte[s] | tb
    kibibyte: kibibyte[s] | kib
    mebibyte: mebibyte[s] | mib
    gibibyte: gibibyte[s] | gib
    milligram: milligram[s] | mg
    gram: gram[s] | g
    kilogram: kilogram[s] | kilo[s] | kg[s]
    tonne: tonne[s] | ton[s]
    ounce: ounce[s] | oz
    pound: pound[s] | lb[s]
    millimeter: millimet(er|re)[s] | mm
    centimeter: centimet(er|re)[s] | cm
    meter: met(er|re)[s]
    kilometer: kilomet(er|re)[s] | km[s]
    inch: inch[es]
    foot: foot | feet | ft
    square meter: square met(er|re)[s] | sqm | sq m | m² | m2
    square foot: square (foot|feet) | sqft | sq ft
    mile: mile[s] | mi
  currencies: [USD, EUR, GBP, JPY, INR, CAD, AUD, NZD, CHF, CNY, MXN, BRL, KRW, SEK, NOK, DKK, PLN, ZAR]
  # In a field's name these declare nothing, unless they stand as under `declared`, where < and > are brackets.
  doubtful: s | h | g | mi | min | sec | hr | meg | second | minute | hour | day | week | month | year | meter | foot | ton
  declared: < [in] {unit} > | (in | number of) {unit}
  rates: per {unit}

amounts:
  comparisons:
    greater: over | above | exceed[s|ing|ed] | in excess of | beyond | upward[s] of | >
    greater_or_equal: at least | [a] min[imum] of | minimum | >= | => | ≥ | at or (above|over) | starting (at|from)
    less: under | below | beneath | <
    less_or_equal: at [the] most | up to | upto | [a] max[imum] of | maximum | <= | =< | ≤ | at or (below|under)
    equals: exactly | precisely | equal[s] [to] | equal[l]ing | = | ==
    not_equals: "!= | <> | ≠"
  limits:  # after the number
    greater_or_equal: (and|or|&) (up|above|over|upward[s]) | + | plus | at least | minimum
    less_or_equal: (and|or|&) (under|below) | at [the] most | max[imum] | tops
    equals: exactly
  comparatives:
    any: {greater: more | greater | higher, less: less | fewer | lower}
    time: {greater: longer | older | slower, less: shorter | younger | quicker | faster}
    money: {greater: more (expensive|costly) | pricier | dearer | costlier, less: cheaper | less (expensive|costly)}
    size: {greater: bigger | larger, less: smaller}
    weight: {greater: heavier, less: lighter}
    distance: {greater: farther | further | taller | wider | deeper, less: closer | nearer | narrower}
  fractions: {0.5: "[a] half", 0.25: "[a] quarter", 0.75: three quarters}
  money_scales: {1000000: m | mm, 1000000000: b}
  repeats: {1: once, 2: twice, 3: thrice}
  negation: no | not
  ignored: >-
    a second | a s | a h | a g | (this|that|which|each|every|any|no|new|another|last|first|latest) one
    | (at|for) once | once (again|more|upon)
  rules:
    fractional: "{cardinal} and {fraction} [{scale}] | {fraction} [of] a {scale}"
    decimal: "{cardinal} point {decimals:cardinal}"
    repeated: "{number} time[s]"
    measure: >-
      {number} [[-] {unit}] | {currency} {number} [{money_scale}] [{currency} | dollars]
      | (a|an) {unit} {!cardinal} [and {fraction}] | {number} {unit} and {fraction}
    portion: "{fraction} [[of] (a|an) | -] {unit}"
    negative: "({_:dash} | minus | negative) {measure} | {currency} {_:dash} {number}"
    compound: "{large:measure} [and] {small:measure}"
    comparative: "{comparative} [than|then]"
    inclusive_comparative: "{comparative} [than] or equal [to] | equal [to] or {comparative} than"
    comparative_limit: (or|and) {comparative}
    next_comparison: "[and|or|&] {comparison} {operand}"
    compared: >-
      [{negation}] {comparison} {quantity:operand} | {quantity:operand} {!next_comparison} {comparison:limit} [{unit}]
    range: between {low:operand} (and|to|&|-) {high:operand} | from {low:quantity} (to|up to|through|-) {high:quantity}
    bare_range: "{low:quantity} (to|through|-) {high:quantity}"
    vague: (around | approx[imately] | roughly | circa | nearly | almost | close to | ~) {quantity} | {quantity} (or so | [-] ish)
    vague_measure: about {quantity}
    key: "(# | № | (no|nr|num|nº|n°) [.] [#] | number [#]) {cardinal}"

times:
  named: {12: "[12] noon | midday", 0: "[12] midnight"}
  meridiems:
    am: am | a.m[.] | in the morning
    pm: pm | p.m[.] | in the (afternoon|evening)
    night: at night
  minutes: {
    30: half past, 15: "[a] quarter (past|after)", -15: "[a] quarter to", 5: five past, 10: ten past, 20: twenty past}
  parts: {0: morning, 12: afternoon, 18: evening | night}  # by their first hours
  nights: {-1: last night, 0: tonight}
  rules:
    time: >-
      {clock} [{meridiem}] | ({hour} | {clock:dotted_clock}) {meridiem} | {hour} o[ ]clock [{meridiem}]
      | {minutes} {hour} [{meridiem}]
    loose_time: "{hour}"

periods:
  days:
    -2: "[the] day before yesterday"
    -1: yesterday[s]
    0: today[s]
    1: tomorrow[s] | tmrw
    2: "[the] day after tomorrow"
  units:
    minute: minute[s] | min[s]
    hour: hour[s] | hr[s] | h
    day: day[s] | d
    week: week[s] | wk[s]
    fortnight: fortnight[s]
    month: month[s]
    quarter: quarter[s] | qtr
    year: year[s] | yr[s]
    decade: decade[s]
  counts: {1: a | an, 2: "[a] couple [of]"}
  shifts: {-1: "last | [the] (previous|prior)", 0: "this | [the] current", 1: "next | [the|this] (coming|following)"}
  ordinals: {
    -1: last | final, 1: first, 2: second, 3: third, 4: fourth, 5: fifth, 6: sixth, 7: seventh, 8: eighth, 9: ninth,
    10: tenth, 11: eleventh, 12: twelfth, 13: thirteenth, 14: fourteenth, 15: fifteenth, 16: sixteenth,
    17: seventeenth, 18: eighteenth, 19: nineteenth, 20: twentieth, 21: "twenty [-] first", 22: "twenty [-] second",
    23: "twenty [-] third", 24: "twenty [-] fourth", 25: "twenty [-] fifth", 26: "twenty [-] sixth",
    27: "twenty [-] seventh", 28: "twenty [-] eighth", 29: "twenty [-] ninth", 30: thirtieth, 31: "thirty [-] first"}
  decades: {50: fifties, 60: sixties, 70: seventies, 80: eighties, 90: nineties}
  more_months: {9: sept}
  more_weekdays: {1: tues, 2: weds, 3: "thur[s]"}  # Monday is 0
  doubtful: [march, april, may, june, august, jan, sun]  # also names or everyday words, as every abbreviation may be
  pauses: [",", ".", "?", and, or, but, by, for, from, in, with, that, where, sorted, ordered, only, please]  # end a phrase
  # In "longer than 3 days after July 10" the days are an amount, and no offset.
  ignored: may (i|we|you|be|have) | (than | over | under | at (least|most) | lasting) {count} {unit}
  bounds:
    greater_or_equal: >-
      (since | starting from | on or after | in or after | (no|not) (earlier than|before)) {point}
      | [from] {point} (onward[s] | {!next_bound} (or|and) (later|after|newer)) | from {point} (on {_:pause} | forward)
      | (no|not) older than {point:age} | ((no|not) more than | at most) {point:age} (ago|old)
    greater: >-
      (after | (later|newer|more recent) than | post -) {point} | (newer|younger|more recent) than {point:age}
      | (less than|fewer than|under) {point:age} (ago|old)
    less: >-
      (before | prior to | (earlier|older) than | pre [-]) {point} | older than {point:age}
      | (more than|over) {point:age} (ago|old)
    less_or_equal: >-
      ([up] (until|till|til) | on or before | in or before | (no|not) (later than|after)) {point}
      | {point} {!next_bound} (or|and) (earlier|before|older)
      | at least {point:age} (ago|old) | {point:age} (ago|old) or (more|older)
  loose_bounds:  # these may as well come before a number
    greater: "> {point}"
    greater_or_equal: ">= {point}"
    less: < {point}
    less_or_equal: (up to [and including] | through | thru | <=) {point}
  rules:
    count: "{cardinal}"
    ordinal: "{day_digits} (st|nd|rd|th)"
    day: "{day_digits} | [the] ({ordinal} | {nth_day})"
    relative: "{shift} [calendar] {unit}"
    calendar: >-
      [{weekday} [,]] ({month} {day} | {day} [of] {month}) [[,|of] {year} | [of] {relative}]
      | {month} [[,|of|-] {year} | [of] {relative}] | {year} {month} {day} | {day} - {month} - {year}
      | [{weekday}] the {day:ordinal} | {day:ordinal} | [the] ({day:ordinal} | {day:nth_day}) of {relative}
    bare_year: "{year}"
    named_year: "[the] year [of] {year}"
    decade: "[the] {decade:year} s | the {decade:digits} s | [the] {decade}"
    division: >-
      (q {nth:digits} | {nth:digits} q | [the] {nth} {unit}) [[of|in|,|-|/] {year} | [of] {relative}]
      | {year} [-] q {nth:digits}
    half: (h {nth:digits} | [the] {nth} half) ([of] {year} | [of] {relative}) | [the] {nth} half of the year
    weekday: "{weekday} [[of] {relative}] | {relative} [on] {weekday}"
    weekend: "({shift} | the) weekend"
    shifted: "{shift} ({month} | {weekday})"
    whole: "{relative}"
    part_of_day: "this {hours} | {days} [in the | at] {hours}"
    past: "[the] (last|past|previous|prior|trailing) {count} [-] {unit} | [the|this] past {unit} | the last {unit}"
    coming: "[the] (next|coming|following|upcoming) {count} {unit} | the next {unit} | within {count} {unit}"
    ago: "{count} {unit} (ago|back)"
    ahead: in {count} {unit} [[s] time] | {count} {unit} from now
    earlier: "{count} {unit} (before | prior to | ahead of) {days}"
    later: "{count} {unit} (after|from) {days}"
    run_before: (the [{count}] | within {count}) {unit} (before | prior to | leading up to) {days}
    run_after: (the [{count}] | within {count}) {unit} (after|following) {days}
    to_date: ytd | [this] {unit} [-] to [-] date | so far this {unit} | this {unit} so far
    age: "{count} {unit}"
    ago_point: "{age} (ago|back)"
    current: "[the] {unit}"
    part: "[the] {nth} {unit} (of|in) ({days} | {days:current})"
    start: "[the] (start|beginning) of ({days} | {days:current})"
    end: "[the] end of ({days} | {days:current})"
    timed: >-
      {days} [,] [at|@] {time} | {days} (at|@) {time:loose_time} | {days} t {time:iso_time}
      | {time} [on] ({days} | {days:part_of_day}) | at {time:loose_time} [on] ({days} | {days:part_of_day})
      | {days:part_of_day} ([at] {time} | at {time:loose_time})
    named_point: "[the] date [of] {point}"
    now: now | the present
    range: >-
      between {start:limit} (and|to|&|-) {end:limit}
      | [from] {start:limit} (to|up to|until|till|through|thru|-|..) {end:limit}
    day_range: "[between|from] {month} {start:day} (and|to|through|-) {end:day} [,] {year}"
    next_bound: (and|or) (before | after | (earlier|later|older|newer) than) ({point} | {age})
    deadline: by {point}

places:
  conjunction: and
  doubtful: [us]  # a country only in capitals or after an article
  articles: [the]
  ignored: (latin|south|central|north) america[n|ns] | new (mexico|jersey|england) | northern ireland
  aliases:  # spelled as a column might hold them
    AE: [UAE, U.A.E., Emirates]
    BA: [Bosnia]
    CD: [Democratic Republic of the Congo, DR Congo, DRC]
    CG: [Republic of the Congo, Congo]
    CI: [Ivory Coast]
    CN: [People's Republic of China, PRC]
    CV: [Cabo Verde]
    CZ: [Czech Republic]
    GB: [UK, U.K., Great Britain, Britain, England]
    HK: [Hong Kong]
    IE: [Republic of Ireland]
    KR: [Korea, Republic of Korea]
    MK: [Macedonia]
    MM: [Burma]
    MO: [Macao, Macau]
    NL: [Holland, The Netherlands]
    PS: [Palestine]
    RU: [Russian Federation]
    SZ: [Swaziland]
    TL: [East Timor]
    TR: [Turkey]
    US: [USA, US, United States of America, U.S., U.S.A., America]
    VA: [Vatican]
    VN: [Viet Nam]
  adjectives:
    AE: emirati[s]
    AF: afghan[s]
    AO: angolan[s]
    AR: argentin(e|ian|ean)[s]
    AT: austrian[s]
    AU: australian[s] | aussie[s]
    BD: bangladeshi[s]
    BE: belgian[s]
    BG: bulgarian[s]
    BO: bolivian[s]
    BR: brazilian[s]
    BY: belarusian[s]
    CA: canadian[s]
    CD: congolese
    CH: swiss
    CI: ivorian[s]
    CL: chilean[s]
    CM: cameroonian[s]
    CN: chinese
    CO: colombian[s]
    CR: costa rican[s]
    CU: cuban[s]
    CY: cypriot[s]
    CZ: czech[s]
    DE: german[s]
    DK: danish | danes
    DO: dominican[s]
    DZ: algerian[s]
    EC: ecuador(ian|ean)[s]
    EE: estonian[s]
    EG: egyptian[s]
    ES: spanish | spaniard[s]
    ET: ethiopian[s]
    FI: finnish | finns
    FR: french
    GB: british | brit[s] | briton[s] | english
    GH: ghanaian[s]
    GR: greek[s]
    GT: guatemalan[s]
    HN: honduran[s]
    HR: croatian[s] | croat[s]
    HU: hungarian[s]
    ID: indonesian[s]
    IE: irish
    IL: israeli[s]
    IN: indian[s]
    IQ: iraqi[s]
    IR: iranian[s]
    IS: icelandic | icelander[s]
    IT: italian[s]
    JM: jamaican[s]
    JO: jordanian[s]
    JP: japanese
    KE: kenyan[s]
    KH: cambodian[s]
    KP: north korean[s]
    KR: "[south] korean[s]"
    KW: kuwaiti[s]
    KZ: kazakh[s]
    LB: lebanese
    LK: sri lankan[s]
    LT: lithuanian[s]
    LU: luxembourgish | luxembourger[s]
    LV: latvian[s]
    MA: moroccan[s]
    MM: burmese
    MT: maltese
    MX: mexican[s]
    MY: malaysian[s]
    NG: nigerian[s]
    NI: nicaraguan[s]
    NL: dutch
    "NO": norwegian[s]
    NP: nepali[s] | nepalese
    NZ: new zealander[s]
    PA: panamanian[s]
    PE: peruvian[s]
    PH: filipin(o|a)[s] | philippine
    PK: pakistani[s]
    PL: polish | poles
    PR: puerto rican[s]
    PT: portuguese
    PY: paraguayan[s]
    QA: qatari[s]
    RO: romanian[s]
    RS: serbian[s] | serb[s]
    RU: russian[s]
    SA: saudi[s] | saudi arabian[s]
    SD: sudanese
    SE: swedish | swede[s]
    SG: singaporean[s]
    SI: slovenian[s] | slovene[s]
    SK: slovak[s] | slovakian[s]
    SN: senegalese
    SV: salvador(an|ean)[s]
    SY: syrian[s]
    TH: thai[s]
    TN: tunisian[s]
    TR: turkish | turk[s]
    TW: taiwanese
    TZ: tanzanian[s]
    UA: ukrainian[s]
    UG: ugandan[s]
    US: american[s]
    UY: uruguayan[s]
    UZ: uzbek[s]
    VE: venezuelan[s]
    VN: vietnamese
    YE: yemeni[s]
    ZA: south african[s]

wording:
  stemmer: english  # one of Snowball's
  head_first: false  # whether the first word of a compound noun is the one that can stand alone
  frame: list of {}  # a phrase in which any word reads as a kind of thing
  plurals: [s]
  participles: [ed, ing, en]
  gerunds: [ing]  # the participles of what is still going on
  pasts: [bought, built, done, held, kept, left, lent, lost, made, paid, read, sent, sold, spent, won]  # with no ending
  verbal_nouns: [ings, ations]
  derivations: [ment, ion, ance, enc, al, or, er, e, i]  # cut from a stem, so that a noun meets its verb
  irregular: {born: birth, people: person, sell: sale, surname: last}  # of one root, though no rule says so
  negative_prefixes: [un, non, in, im, dis, de]
  # A word denies its opposite. It is only never taken for its contrast, since other values may lie between.
  opposites: [[open, closed], [enabled, disabled], [public, private], [online, offline], [visible, hidden],
              [full, part], [internal, external], [occupied, vacant]]
  contrasts: [[high, low], [big, small], [large, small], [long, short], [early, late], [cheap, expensive], [old, new],
              [good, bad], [hot, cold], [major, minor], [heavy, light], [fast, slow], [easy, hard],
              [accepted, rejected], [approved, rejected], [free, paid]]
  cues:
    filler: >-
      i | we | you | i'm | i'd | i'll | i've | we're | we'd | we've | you're | let | lets | us | our | ours | your
      | please | pls | plz | kindly | thanks | thank | thx | hi | hello | hey | ok | okay | so | well | um | hmm | oh
      | good (morning|afternoon|evening) | can | could | would | will | shall | should | may | might | must | do | does
      | did | is | are | was | were | be | been | being | am | 're | what | whats | who | whom | whose | where | when
      | how | why | there | here | want[s|ed] | wanna | need[s|ed] | [would] like | love to | wish to | help | try[ing] to
      | possible | able | get | give | gimme | bring [up] | pull [up] | fetch | see | go | take | jump | navigate | tell
      | know | show[ing] | display | find | look[ing] (for|up|at) | lookup | [(take|have) a] look | check | got | up | out
      | some | any | one | still | yet | currently | already | ever | so far | right now | at the moment | also
      | too | again | quick[ly] | really | actually | but | as | if | whether | about | regarding | re | mr | mrs | ms | miss
      | dr | prof | page | screen | form | section | admin | system | database | data | record[s] | entry | entries
      | row[s] | result[s] | existing | exist[s] | specific | particular | either | back
      | mind | wonder[ing] | appreciate | (gett|bring|pull|fetch|see|find|display|check|tak|giv|tell)ing
      | something | someone | somebody | such | along | together | respective[ly] | correspond[s|ing] [to] | involved | available | it's | on (file|record) | filter[ed] [by] | limit[ed] to | restrict[ed] to | i (don't|do not) (know|remember)
    determiner: the | a | an | all | every | each | our | some | any
    link: >-
      based | located | situated | liv(e|es|ing) | resid(e|es|ing) | belong[s|ing] | com(e|es|ing) | came | made | done
      | created | placed | issued | raised | dated | logged | filed | entered | recorded | registered | submitted | added
      | held | kept | stored | listed | marked | flagged | tagged | labelled | labeled | classified | categori(s|z)ed
      | put | set | sent | given | taken | written | wrote | bought | own[s|ed] | handl(e|es|ed|ing) | manag(e|es|ed|ing)
      | look[s|ed|ing] after | in charge of | responsible for | deal[s|ing] with | assigned | related | linked | attached
      | associated | concerning | involving | featuring | work[s|ing] | us(e|es|ed|ing) | run[s] | led | taught
      | scheduled | booked | happen[ed|ing] | tak(e|es|ing) place | cost[s|ing] | worth | valued | amounting | last(ing|s)
      | weigh[s|ing] | measuring | fall[s|ing] | go(es|ing) | went | appear[s|ing] | part of | member[s] of | kind | type
      | ask[s|ed|ing] for | signed up
    from: from | out of
    to: to | into | onto | toward[s]
    in: in | near | within | inside | around
    "on": on | against | at | during | under | via | through | per | off | over | across
    for: for
    of: of | 's
    by: by
    with: with | w/ | got | ha(s|ve|d|ving) | needing | requir(e|es|ing)
    and: and | plus | as well as | then | ,
    or: or | and/or | nor
    insert: >-
      add[ing] | creat(e|ing) | new | make | register | insert | enter | set up | setup | another | log | raise | file
      | book | schedule | make (a|an) [new] | post | put in | open (a|an) [new] | open new | write [up] | start | draft | issue | record | sign up | onboard | hire | place (a|an)
    update: >-
      edit[ing] | chang(e|ing) | updat(e|ing) | modify | amend | correct | fix | adjust | alter | revise | set | mark
      | put | move | [re]assign | switch | reschedule | rename | make | make changes to | flag | tick | (turn|switch) on | enable | transfer | hand | bump | increase | decrease | reduce | lower | cut | turn | give | - >
    delete: delet(e|ing) | remov(e|ing) | erase | drop | destroy | trash | purge | wipe | get rid of | discard | bin | del | scrap
    display: open[ing] [up] | view[ing] | detail[s] | info | information | profile | inspect | read | tell me about | who is
    list: >-
      list[s|ing] | (full|complete|whole|entire) list | all | every | which | browse | overview | table | directory | index | how many | count | everything
      | everyone | everybody | anything | anyone | anybody | manage
    search: search[ing] [for] | match[es|ing] | mention[s|ing] | keyword[s]
    naming: called | named | titled | entitled | known as | by the name of | under the name [of]
    pending: to | should | should be | must | need[s|ing] | due to
    made: created | added | entered | registered | logged
    honorific: mr | mrs | ms | miss | dr | prof
    hedge: >-
      almost | nearly | part(ly|ially) | mostly | barely | formerly | previously | about to | at (least|most) | early
      | mid | (in|from|since|during) late
    portion: some | a few | several | half | most of
    exclusive: only | solely | exclusively
    particle: in | out | on | off | over | back | aside | excepted | excluded
    relative: who | whose | which | that | where
    interrogative: is | are | was | were | did | does | has | who | whom | whose | which | what | whats | when | where | why | how | how many
    because: because [of] | due to | owing to | saying
    saying: saying
    renaming: rename
    containing: say[s] | contain[s|ing] | include[s] | [with|contain[s|ing]] (the|a) (word|text|phrase|letter|substring|string)
    affix: (start|begin|end)[s|ing|ning] with | end(s|ing) in | prefix | suffix
    suffix: end[s|ing] with | end(s|ing) in | suffix
    recent: new
    becomes: is now | are now | should be | becomes
    any: any | all | whatever | regardless of
    concord: nor
    selected: selected | chosen
    negation: >-
      not | do not | no | non | never | nobody | no one | nothing | none | leaving out | omit[ting] | ignor(e|ing) | skip | without | w/o | except | excluding | exclude | other than | apart from | besides | bar | barring | outside
      | neither | isn't | aren't | wasn't | weren't | hasn't | haven't | hadn't | doesn't | don't | didn't | no longer
      | yet to | lack[s|ing] | missing | hide | (leave|take|filter|cut) out | minus | instead of | rather than | unlike | awaiting
      | (any|every)(where|thing|one|body) (but|else than) | (aside|away) from | save for | with the exception of
      | different (from|than|to) | disregard[ing] | unless | excl [.] | != | <> | ≠
    prohibition: don't | do not | never | no need to | stop | i (don't|do not) (want|need|wish) to
    empty: empty | blank | missing | unknown | null | none | unset | not (set|given|known) | nobody | no one
    filled: set | filled [in] | present | known | on (file|record)
    sort: sort[ed|ing] | order[ed] by | order | arrange[d] | rank[ed] | in order [of] | group[ed] by
    ascending: asc | ascending | increasing | low[est] to high[est] | smallest to (largest|biggest)
    descending: desc | descending | decreasing | high[est] to low[est] | (largest|biggest) to smallest | reverse[d]
    leading: first | at the top | on top
    trailing: last | at the (bottom|end)
    top: first | top | limit [to]
    per_page: (per|a|to a|on a|on each|each) page | at a time | page size [of]
    this: this | that | it | its | same | current
    personal: he | she | him | his | her | hers | their | its
    those: those | these | them | ones | they | this list
    refine: only | just | now | also | narrow [down] | instead | but
    mine: my | mine | myself | (to|by) me
    me: me
    since: since
    we: we
    self: i | i've | i'm
    "yes": "yes | enabled | true | y | yeah | yep | sure | ticked | checked"
    "no": "no | off | disabled | false | nope | unticked | unchecked"
    age: age | aged | years old | of age | old
    state: open | current
    copula: is | are | be | was | as | should be
    whole: full | complete | whole | entire
    but: but
    lead: thanks | thank | please | pls | plz | kindly | you | i | we | to | let's | just | now | and | then
    upcoming: upcoming | future | forthcoming | in the future | coming up | [still|yet] to come
    past: past | in the past
    show: show | select | display | find | give | get | return | tell | fetch | see | list | compute | calculate | report | provide
    be: is | are | was | were | be | been | being | 're
    auxiliary: do | does | did | can | could | would | will | should
    what: what | whats
    which: which
    who: who | whom | whose | whos | who is
    when: when | what (date|day|time)
    where: where
    how_much: how much
    how: how [long|big|large|old|far|heavy]
    count: "how many | [total] (number[s]|no [.]|num|nr|#|count[s]) of | count[s] | headcount | tally | number[s] | how often | #"
    sum: total[s|ing|ling] | sum[s|med] [up] | altogether | in (total|all) | combined | add[s] up [to] | add (these|those|them|it) up | overall | come to
    average: average[s|d] | avg | mean | on average | typical
    distinct: distinct | different | unique | various
    each: each | every | per | for each | (split|broken down|grouped|break down|breakdown) [by]
    frequent: common[ly] | frequent[ly] | often | popular | commonest | busiest | busy | times | occurrence[s] | frequency
    more: more | greater | higher | larger | bigger | longer | older | heavier | taller | later | after | above | over | exceed[s|ing|ed] | > | more expensive | pricier | dearer
    less: less | fewer | lower | smaller | shorter | younger | lighter | earlier | before | below | under | < | cheaper
    same: same | equal[s] [to] | matches
    than: than
    both: both
    versus: vs [.] | versus | compar(e|ing) | compared (to|with)
    also: also | too | as well | plus | includ(e|ing) | add
    instead: instead | (what|how) about | same (for|but|in) | switch to
    as: as | - > | =
    clear: clear | (turn|switch) off | disable | revoke | withdraw | untick | uncheck | unmark | unflag | wipe | blank | unset | reset | remov(e|ing) | erase | unassign | take
    filter: filter[s] | condition | restriction
    money: revenue[s] | sales | turnover | income | earn[s|ed|ings] | takings | spen(d|ds|t|ding|der|ders) | worth | money | value | $ | (bring[s]|brought) in
    owing: ow(e|es|ed|ing) | outstanding | debt[s]
    trade: buy[s|ing] | bought | purchas(e|es|ed) | sell[s|ing|er|ers] | sold | ordered
    history: "[change] history | audit (trail|log) | change log"
    password: password
    suppose: what (would|will|happens) | what if | should (i|we) | how (do|can|would) (i|we) | can (i|we)
  date_units:
    day: day | daily
    week: week | weekly
    month: month | monthly
    quarter: quarter | quarterly
    year: year | yearly | annual[ly]
  superlatives:  # by what they compare: the words for ascending order, then those for descending
    date: ["oldest [to newest] | longest (serving|standing) | earliest [to latest] | soonest | chronological[ly] | least recent[ly]",
           "newest [to oldest] | latest | [most] recent[ly] | youngest | last | reverse chronological[ly]"]
    time: ["shortest [to longest] | quickest | fastest", "longest [to shortest] | slowest"]
    money: ["(cheapest | least expensive) [to (most expensive|dearest|priciest)]",
            "(most (expensive|costly|valuable) | priciest | dearest | costliest) [to (cheapest|least expensive)]"]
    size: ["smallest [to (largest|biggest)] | tiniest", "(biggest|largest) [to smallest]"]
    weight: ["lightest [to heaviest]", "heaviest [to lightest]"]
    distance: [nearest | closest, farthest | furthest | tallest]
    any: ["lowest | low[est] to high[est] | least | fewest | worst | min[imum|imal] | bottom", "highest | high[est] to low[est] | most | greatest | best | max[imum|imal] | busiest | commonest"]
    text: ["alphabetic[al|ally] | lexicographic[al|ally] | a (-|to) z", "reverse alphabetic[al|ally] | z (-|to) a"]
  roles:  # what a word in a parameter's names says about its values
    name: name | title | subject | summary | label | headline
    given: first name | given name | forename
    family: last name | family name | surname
    email: email [address] | e mail [address]
    phone: (phone|telephone|tel|mobile) [number]
    country: country | nationality
    place: city | town | location | area | region | destination | origin
    origin: from | origin | source | sender
    goal: to | destination | target | recipient | receiver
    agent: who | author | creator | owner
    count: number | count | quantity
    quantity: quantity | qty | units
    price: price | rate | unit cost
    paid: paid | settled
    age: age
    sex: sex | gender
    postcode: postal code | post[ ]code | zip [code]
    people: people | persons
    money: price | cost | amount | total | fee | salary | balance | budget | value | rate | charge
    time: time | when | year | period
    start: since | from | start | starts | after | begin
    end: until | till | end | ends | finish[es] | before | return | off | out
    expiry: end[s] | expires | expiry | expiration
    owner: assignee | assigned | owner | responsible
    future: end[s] | until | due | deadline | expires | expiry | expiration | scheduled | starts | start | planned | next
    year: year
    date: date | dates | day
    birth: date of birth | birth | birthday | birthdate | born | dob
    key: id | pk | identifier
    reason: reason | note | notes | comment | message | description | text | body
