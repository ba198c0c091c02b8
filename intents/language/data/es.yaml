# Spanish. The sections are explained in en.yaml.

numbers:
  words: {
    cero: 0, uno: 1, un: 1, una: 1, dos: 2, tres: 3, cuatro: 4, cinco: 5, seis: 6, siete: 7, ocho: 8, nueve: 9,
    diez: 10, once: 11, doce: 12, trece: 13, catorce: 14, quince: 15, dieciseis: 16, diecisiete: 17, dieciocho: 18,
    diecinueve: 19, veinte: 20, veintiuno: 21, veintiun: 21, veintiuna: 21, veintidos: 22, veintitres: 23,
    veinticuatro: 24, veinticinco: 25, veintiseis: 26, veintisiete: 27, veintiocho: 28, veintinueve: 29, treinta: 30,
    cuarenta: 40, cincuenta: 50, sesenta: 60, setenta: 70, ochenta: 80, noventa: 90, cien: 100, ciento: 100,
    doscientos: 200, doscientas: 200, trescientos: 300, trescientas: 300, cuatrocientos: 400, cuatrocientas: 400,
    quinientos: 500, quinientas: 500, seiscientos: 600, seiscientas: 600, setecientos: 700, setecientas: 700,
    ochocientos: 800, ochocientas: 800, novecientos: 900, novecientas: 900}
  scales: {
    docena: 12, docenas: 12, mil: 1000, millon: 1000000, millones: 1000000, billon: 1000000000000,
    billones: 1000000000000}
  suffixes: {k: 1000}
  articles: [un, una]
  after_tens: ["y"]
  after_scales: []

units:
  names:
    money: $ | € | £ | ¥ | dólar[es] | euro[s] | peso[s] | libra[s] [esterlina[s]] | yen[es] | soles | francos
    cent: céntimo[s] | centavo[s] | ¢
    percent: "% | por (ciento|cien) | porciento | porcentaje"
    millisecond: milisegundo[s] | ms
    second: segundo[s] | seg[s] | s
    minute: minuto[s] | min[s]
    hour: hora[s] | h | hr[s] | hs
    day: día[s]
    week: semana[s]
    month: mes[es]
    year: año[s]
    byte: byte[s] | octeto[s]
    kilobyte: kilobyte[s] | kb
    megabyte: megabyte[s] | mb | mega[s]
    gigabyte: gigabyte[s] | gb | giga[s]
    terabyte: terabyte[s] | tb
    kibibyte: kibibyte[s] | kib
    mebibyte: mebibyte[s] | mib
    gibibyte: gibibyte[s] | gib
    milligram: miligramo[s] | mg
    gram: gramo[s] | g | gr
    kilogram: kilogramo[s] | kilo[s] | kg[s]
    tonne: tonelada[s]
    ounce: onza[s] | oz
    pound: libra[s] | lb[s]
    millimeter: milímetro[s] | mm
    centimeter: centímetro[s] | cm
    meter: metro[s]
    kilometer: kilómetro[s] | km[s]
    inch: pulgada[s]
    foot: pies
    square meter: metro[s] cuadrado[s] | m² | m2
    square foot: pie[s] cuadrado[s]
    mile: milla[s]
  currencies: [USD, EUR, GBP, JPY, CAD, CHF, CNY, MXN, ARS, CLP, COP, UYU, BRL]
  doubtful: s | h | g | gr | min | seg | mega | peso[s] | segundo | minuto | hora | día | semana | mes | año | metro
  declared: < [en] {unit} > | (en | (número|cantidad) de) {unit}
  rates: por {unit}

amounts:
  comparisons:
    greater: >-
      [por] (encima|arriba) de [los|las] | (supera[n] | supere[n] | superando | excede[n] | exceda[n]) [a|de] [los|las] | >
    greater_or_equal: al menos | por lo menos | [como] mínimo | [un] mínimo de | a partir de | desde | >= | => | ≥
    less: "[por] debajo de [los|las] | <"
    less_or_equal: "[como] máximo | como mucho | [un] máximo de | a lo sumo | hasta | <= | =< | ≤"
    equals: exactamente | justo | igual[es] a | = | ==
    not_equals: "(distint(o|a)[s] | diferente[s]) (de|a) | != | <> | ≠"
  limits:
    greater_or_equal: + | en adelante | para arriba | como mínimo | al menos | por lo menos
    less_or_equal: para abajo | como (máximo|mucho) | a lo sumo
    equals: exact(o|a)s | exactamente
  comparatives:
    any:
      greater: más | mayor[es] | superior[es] | más alt(o|a)[s]
      less: menos | menor[es] | inferior[es] | más baj(o|a)[s]
    time: {greater: "más (larg|lent)(o|a)[s]", less: "más (cort|rápid)(o|a)[s] | más breve[s]"}
    money: {greater: "más (car|costos)(o|a)[s]", less: "más (barat|económic)(o|a)[s] | menos car(o|a)[s]"}
    size: {greater: "más grande[s]", less: "más (pequeñ|chic)(o|a)[s]"}
    weight: {greater: "más pesad(o|a)[s]", less: "más (liger|livian)(o|a)[s]"}
    distance: {greater: más lejos, less: más cerca}
  fractions: {0.5: medio | media, 0.25: "[un] cuarto", 0.75: tres cuartos}
  money_scales: {1000000: m}
  repeats: {1: "una [sola] vez"}
  negation: "no"
  ignored: un segundo | un peso | cada uno | de una [sola] vez | una vez (que|más)
  rules:
    fractional: "{cardinal} y {fraction} | {fraction} [de] {scale}"
    decimal: "{cardinal} (coma|punto) {decimals:cardinal}"
    spoken_decimal: "{cardinal} con {decimals:cardinal}"
    repeated: "{number} (vez|veces)"
    measure: >-
      {number} [{unit}] | {number} de {unit} | {currency} {number} [{money_scale}] [{currency}]
      | (un | una | {number}) {unit} [y {fraction}]
    portion: "{fraction} [de] {unit}"
    negative: "({_:dash} | menos) {measure} | {currency} {_:dash} {number}"
    compound: "{large:measure} [y|con] {small:measure}"
    comparative: "{comparative} (de|que|a|al|del) [los|las]"
    inclusive_comparative: "{comparative} o igual[es] (a|que) | igual[es] o {comparative} (a|que|de)"
    comparative_limit: o {comparative}
    next_comparison: "[y|o] {comparison} {operand}"
    compared: >-
      [{negation}] {comparison} {quantity:operand} | [desde] {quantity:operand}
      {!next_comparison} {comparison:limit} [{unit}]
    range: entre [los] {low:operand} (y|a|-) [los] {high:operand} | (de|desde) {low:quantity} (a|hasta|-) {high:quantity}
    bare_range: "{low:quantity} (a|hasta|-) {high:quantity}"
    vague: >-
      (alrededor de [los|las] | cerca de [los|las] | en torno a [los|las] | aproximadamente | más o menos | casi | unos | unas | ~)
      {quantity} | {quantity} (aproximadamente | aprox | más o menos | y pico)
    key: "(# | № | (nº|n°|n.º|n.°|núm|nro) [.] | no. | número [#]) {cardinal}"

times:
  named: {12: "[al|el] mediodía", 0: "[[a] la] medianoche"}
  meridiems:
    am: am | a.m[.] | (de|por) la (mañana|madrugada)
    pm: pm | p.m[.] | (de|por) la tarde | del mediodía
    night: (de|por) la noche
  minutes: {30: y media, 15: y cuarto, -15: menos cuarto, 5: y cinco, 10: y diez, 20: y veinte, -10: menos diez}
  parts: {0: mañana, 12: tarde, 20: noche}
  nights: {-2: anteanoche | antenoche, -1: anoche}
  rules:
    time: >-
      [[a] (la|las)] ({clock} [{meridiem} | h | hs | horas] | ({hour} [{minutes}] | {clock:dotted_clock}) {meridiem})
      | a (la|las) {hour} [{minutes} | en punto | h | hs | horas]

periods:
  days:
    -2: anteayer | antier | antes de ayer
    -1: ayer
    0: hoy | el día de hoy
    1: mañana
    2: pasado mañana
  units:
    minute: minuto[s] | min
    hour: hora[s] | h
    day: día[s]
    week: semana[s]
    month: mes[es]
    quarter: trimestre[s]
    half: semestre[s]
    year: año[s]
    decade: década[s]
  counts: {1: un | una, 2: un par de}
  shifts:
    -1: pasad(o|a) | anterior
    0: este | esta | actual | en curso | presente
    1: próxim(o|a) | que viene | siguiente | entrante
  ordinals: {-1: últim(o|a), 1: "primer[o|a]", 2: segund(o|a), 3: "tercer[o|a]", 4: cuart(o|a)}
  decades: {50: cincuenta, 60: sesenta, 70: setenta, 80: ochenta, 90: noventa}
  more_months: {9: sep | setiembre}
  more_weekdays: {}
  doubtful: [abril, mayo, julio, domingo, mar]
  pauses: []
  ignored: (por|de|en) la mañana | santo domingo | ((más|menos) de | al menos) {count} {unit}
  bounds:
    greater_or_equal: no antes (de|del) {point}
    greater: >-
      (después (de|del) | posterior[es] (a|al) | tras) {point} | hace menos de {point:age} | desde hace menos de {point:age}
      | más (reciente[s] | nuev(o|a)[s]) (que|de) ({point} | {point:age})
    less: >-
      (antes (de|del) | anterior[es] (a|al)) {point} | [desde|de] hace más de {point:age}
      | más (antigu|viej)(o|a)[s] (que|de) ({point} | {point:age}) | [con|de] más de {point:age} de antigüedad
    less_or_equal: >-
      (no después (de|del) | a más tardar | como muy tarde) {point} | {point} {!next_bound} o antes
      | hace (al menos | por lo menos) {point:age}
  loose_bounds:
    greater_or_equal: >-
      (desde [el] | a partir (de|del)) {point} [en adelante] | [de|del] {point} en adelante
      | {point} {!next_bound} o después
    less_or_equal: hasta [el] {point}
  rules:
    count: "{cardinal}"
    ordinal: "{day_digits} [.] (º|ª|°|er|ro|do|to)"
    day: "[el] [día] ({day_digits} | {ordinal} | {day_word}) | [el] {nth_day}"
    relative: "[el|la] ({shift} {unit} | {unit} {shift})"
    calendar: >-
      [[el] {weekday} [,]] {day} [de] {month} [[de|del|,] {year} | (de|del) {relative}]
      | [[el] mes de] {month} [[de|del|,|-] {year} | (de|del) {relative}] | {month} {day:day_digits} [[,|de] {year}]
      | {day} - {month} - {year} | (el | [el] día | [el] {weekday}) {day:day_digits} | {day} (de|del) {relative}
    bare_year: "[el] {year}"
    named_year: "[el] año {year}"
    decade: ([los] años | [la] década (de [los] | del)) ({decade:year} | {decade:digits} | {decade})
    division: >-
      ((t|q) {nth:digits} | {nth:digits} t | [el] {nth} {unit}) [[de|del|,|-] {year} | (de|del) {relative} | del año]
    half: "[la] {nth} mitad (de|del) ({year} | {relative} | año)"
    weekday: "[el] {weekday} [de {relative}]"
    weekend: "[el] ([{shift}] (fin de semana|finde) | (fin de semana|finde) {shift})"
    shifted: "[el] ({shift} ({month} | {weekday}) | ({month} | {weekday}) {shift})"
    whole: "{relative}"
    part_of_day: "esta {hours} | {days} [(por|a|en) la | de] {hours} | la {hours} (de|del) {days}"
    past: >-
      [los|las] ((últim|pasad)(o|a)s {count} {unit} | {count} últim(o|a)s {unit}) | [el|la] últim(o|a) {unit}
    coming: "[los|las] ((próxim(o|a)s | siguientes) {count} {unit} | {count} próxim(o|a)s {unit})"
    ago: hace {count} {unit} | {count} {unit} atrás
    ahead: (en | dentro de) {count} {unit}
    earlier: "{count} {unit} antes (de|del) {days}"
    later: "{count} {unit} después (de|del) {days}"
    run_before: ((los|las) {count} | el | la) {unit} (anterior[es] (a|al) | antes (de|del)) {days}
    run_after: ((los|las) {count} | el | la) {unit} ((posterior[es] | siguiente[s]) (a|al) | después (de|del)) {days}
    to_date: "[en] lo que va (de|del|de la|de este|de esta) {unit} | [este] {unit} (hasta|a) la fecha"
    age: "{count} {unit}"
    ago_point: hace {age}
    current: "[la] {unit}"
    part: "[el|la] {nth} {unit} (de|del) ({days} | {days:current})"
    start: "[el] (principio|inicio|comienzo)[s] (de|del) ({days} | {days:current})"
    end: "[el] (fin|final[es]) (de|del) ({days} | {days:current})"
    timed: >-
      ({days} | {days:part_of_day}) [,] {time} | {days} t {time:iso_time} | {time} [de|del] ({days} | {days:part_of_day})
    next_bound: o (antes|después) (de|del) {point}
    named_point: la fecha [del] {point}
    now: ahora | la fecha
    range: >-
      entre [el] {start:limit} (y|-) [el] {end:limit}
      | [de|del|desde [el]] {start:limit} (a|al|hasta [el]|-) {end:limit}

places:
  conjunction: "y"
  doubtful: [usa, eua, granada]
  articles: [en, los]
  ignored: (latino|sud|sur|centro) american(o|a)[s] | nuevo méxico | irlanda del norte
  aliases:
    AE: [Emiratos Árabes, Emiratos]
    CI: [Costa de Marfil]
    CZ: [República Checa]
    GB: [Gran Bretaña, Inglaterra, UK]
    HK: [Hong Kong]
    KR: [Corea]
    MM: [Birmania]
    MX: [Méjico]
    NL: [Holanda]
    PS: [Palestina]
    QA: [Qatar]
    RO: [Rumania]
    SA: [Arabia Saudita]
    US: [EE. UU., EEUU, E.U.A., EUA, USA, Estados Unidos de América]
  adjectives:
    AE: emiratí[es]
    AF: afgan(o|a)[s]
    AO: angoleñ(o|a)[s]
    AR: argentin(o|a)[s]
    AT: austriac(o|a)[s]
    AU: australian(o|a)[s]
    BD: bangladesí[es]
    BE: belga[s]
    BG: búlgar(o|a)[s]
    BO: bolivian(o|a)[s]
    BR: brasileñ(o|a)[s] | brasiler(o|a)[s]
    BY: bielorrus(o|a)[s]
    CA: canadiense[s]
    CD: congoleñ(o|a)[s]
    CH: suiz(o|a)[s]
    CI: marfileñ(o|a)[s]
    CL: chilen(o|a)[s]
    CM: camerunés[a|es|as]
    CN: chin(o|a)[s]
    CO: colombian(o|a)[s]
    CR: costarricense[s]
    CU: cuban(o|a)[s]
    CY: chipriota[s]
    CZ: chec(o|a)[s]
    DE: alemán[a|es|as]
    DK: danés[a|es|as]
    DO: dominican(o|a)[s]
    DZ: argelin(o|a)[s]
    EC: ecuatorian(o|a)[s]
    EE: estoni(o|a)[s]
    EG: egipci(o|a)[s]
    ES: español[a|es|as]
    ET: etíope[s]
    FI: finlandés[a|es|as]
    FR: francés[a|es|as]
    GB: británic(o|a)[s] | inglés[a|es|as]
    GH: ghanés[a|es|as]
    GR: grieg(o|a)[s]
    GT: guatemaltec(o|a)[s]
    HN: hondureñ(o|a)[s]
    HR: croata[s]
    HU: húngar(o|a)[s]
    ID: indonesi(o|a)[s]
    IE: irlandés[a|es|as]
    IL: israelí[es]
    IN: indi(o|a)[s]
    IQ: iraquí[es]
    IR: iraní[es]
    IS: islandés[a|es|as]
    IT: italian(o|a)[s]
    JM: jamaican(o|a)[s]
    JO: jordan(o|a)[s]
    JP: japonés[a|es|as]
    KE: kenian(o|a)[s]
    KH: camboyan(o|a)[s]
    KP: norcorean(o|a)[s]
    KR: "[sur]corean(o|a)[s]"
    KW: kuwaití[es]
    KZ: kazaj(o|a)[s]
    LB: libanés[a|es|as]
    LK: esrilanqués[a|es|as]
    LT: lituan(o|a)[s]
    LU: luxemburgués[a|es|as]
    LV: letón[a|es|as]
    MA: marroquí[es]
    MM: birman(o|a)[s]
    MT: maltés[a|es|as]
    MX: me(x|j)ican(o|a)[s]
    MY: malasi(o|a)[s]
    NG: nigerian(o|a)[s]
    NI: nicaragüense[s]
    NL: neerlandés[a|es|as] | holandés[a|es|as]
    "NO": norueg(o|a)[s]
    NP: nepalí[es]
    NZ: neozelandés[a|es|as]
    PA: panameñ(o|a)[s]
    PE: peruan(o|a)[s]
    PH: filipin(o|a)[s]
    PK: pa(k|qu)istaní[es]
    PL: polac(o|a)[s]
    PR: puertorriqueñ(o|a)[s]
    PT: portugués[a|es|as]
    PY: paraguay(o|a)[s]
    QA: catarí[es]
    RO: ruman(o|a)[s]
    RS: serbi(o|a)[s]
    RU: rus(o|a)[s]
    SA: saudí[es] | saudita[s]
    SD: sudanés[a|es|as]
    SE: suec(o|a)[s]
    SG: singapurense[s]
    SI: esloven(o|a)[s]
    SK: eslovac(o|a)[s]
    SN: senegalés[a|es|as]
    SV: salvadoreñ(o|a)[s]
    SY: siri(o|a)[s]
    TH: tailandés[a|es|as]
    TN: tunecin(o|a)[s]
    TR: turc(o|a)[s]
    TW: taiwanés[a|es|as]
    TZ: tanzan(o|a)[s]
    UA: ucranian(o|a)[s]
    UG: ugandés[a|es|as]
    US: estadounidense[s] | [norte]american(o|a)[s]
    UY: uruguay(o|a)[s]
    UZ: uzbek(o|a)[s]
    VE: venezolan(o|a)[s]
    VN: vietnamita[s]
    YE: yemení[es]
    ZA: sudafrican(o|a)[s]

wording:
  stemmer: spanish
  head_first: true
  frame: lista de {}
  plurals: [s]
  participles: [ado, ada, ados, adas, ido, ida, idos, idas, ando, iendo]
  gerunds: [ando, iendo]
  pasts: [abierto, abiertos, abierta, abiertas, hecho, hechos, hecha, hechas]
  verbal_nouns: [ciones, mientos]
  derivations: [cion, pcion, mient, ador, or, b, p]
  irregular: {nacido: nacimiento, nacer: nacimiento, empezar: inicio, comenzar: inicio, vender: venta}
  negative_prefixes: [in, im, des]
  opposites: [[abiertos, cerrados], [abierto, cerrado], [abiertas, cerradas], [publico, privado], [completo, parcial],
              [publicos, privados], [visibles, ocultos], [internos, externos]]
  contrasts: [[alta, baja], [alto, bajo], [mayor, menor], [largo, corto], [caro, barato]]
  cues:
    filler: >-
      yo | te | se | nos | le[s] | lo | usted | nuestr(o|a)[s] | por favor | porfa | gracias | hola | oye | vale | bueno
      | buen(os|as) (días|tardes|noches) | pued(o|e|es) | podr(ía|ías) | quier(o|es) | quisiera | querría | necesit(o|amos)
      | gustaría | deseo | es | son | era[n] | fue[ron] | ser | sido | est(á|án|ar|é|én|aba|aban) | sea[n] | hay | ha[n]
      | haya[n] | hubo | que | quién[es] | cuál | dónde | cuándo | cómo | cuy(o|a)[s] | aquí | muestra[me|nos] | mostrar[me]
      | mostrá[me] | enséña[me] | enseñar[me] | dame | dar[me] | dime | decir[me] | trae[me] | saca[me] | ver | ir | ve | vamos
      | llévame | llevar[me] | encuentra[me] | encontrar | consulta[r] | saber | mira[r] | algún | algun(o|a)[s] | uno
      | todavía | aún | ya | actualmente | también | pero | si | sobre | acerca de | sr | sra | señor[a] | dr | dra | don | doña
      | sol(o|a) | página | pantalla | formulario | sistema | registro[s] | fila[s] | resultado[s] | tenemos | tengo | existen
      | filtra[r] [por] | ayuda[me] | ayudar[me]
    determiner: el | la | los | las | un | una | unos | unas | tod(o|a)s | cada
    link: >-
      viv(e|en) | resid(e|en|entes) | ubicad(o|a)[s] | situad(o|a)[s] | pertenec(e|en|ientes) | vien(e|en) | hech(o|a)[s]
      | cread(o|a)[s] | realizad(o|a)[s] | emitid(o|a)[s] | registrad(o|a)[s] | asignad(o|a)[s] | marcad(o|a)[s] | a cargo de
      | llev(a|an) | gestion(a|an) | dirig(e|en) | da[n] | impart(e|en) | dict(a|an) | trabaj(a|an) | cuest(a|an) | cueste[n]
      | val(e|en) | dur(a|an) | pes(a|an) | particip(a|an) | tipo
    from: de[l] | desde
    to: a[l] | hacia
    in: en | cerca de | dentro de
    "on": durante | bajo | mediante | según
    for: para
    of: de[l]
    by: por
    with: con | tien(e|en) | teng(a|an)
    and: "y | e | luego | después | ,"
    or: o | u | y/o | ni
    insert: >-
      añad(e|ir|a) | agreg(a|ar|ue) | cre(a|ar|e) | nuev(o|a) | registr(a|ar|e) | [da[r] de] alta | insert(a|ar) | otr(o|a)
      | ingres(a|ar) | apunt(a|ar)
    update: >-
      edit(a|ar|e) | cambi(a|ar|e) | cámbia(le|lo|la) | edíta(lo|la) | editar(lo|la) | actuali(za|zar|ce)
      | modifi(ca|car|que) | corr(ige|egir) | ajust(a|ar) | pon[er|le] | marc(a|ar) | m(ueve|over) | [re]asign(a|ar)
      | renombr(a|ar) | pas(a|ar) | márca(lo|la)[s] | pon(lo|la)[s] | pása(lo|la)[s] | dale | - >
    delete: >-
      elimin(a|ar|e|es) | borr(a|ar|e|es) | quit(a|ar|e|es) | suprim(e|ir) | da[r] de baja | (bórra|elimína|borrar|eliminar)(lo|la)
    display: abr(e|ir|a) | ábre(me|lo|la) | detalle[s] | ficha | información | info | datos | perfil | quién es
    list: list(a|ar|ado) | tod(o|a)s | cuáles | cuánt(o|a)s | explorar | tabla | relación de
    search: busc(a|ar) | búscame | busque | búsqueda | mencion(a|an|en) | coincid(e|en|an)
    naming: llamad(o|a)[s] | titulad(o|a)[s] | denominad(o|a)[s] | llam(a|an|e|en)
    pending: por
    made: cread(o|a)[s] | registrad(o|a)[s]
    honorific: sr | sra | señor[a] | dr | dra | don | doña
    hedge: casi | parcialmente | en parte | a medias | a punto de
    portion: algun(o|a)s | vari(o|a)s | la (mitad|mayoría) de
    exclusive: solo | solamente | únicamente | exclusivamente
    particle: dentro | fuera | aparte
    relative: que | quien[es] | cuy(o|a)[s] | donde
    interrogative: es | son | fue[ron] | está[n] | hay | ha[n] | se | qué | quién[es] | cuál[es] | cuándo | dónde | cómo | cuánt(o|a)s
    because: porque | debido a | ya que | diciendo
    saying: diciendo
    renaming: renombr(a|ar)
    containing: cont(iene|ienen|enga|engan) | incluy(e|en|a|an) | [con] (la palabra | el texto)
    affix: (empie(za|zan|ce|cen) | comien(za|zan|ce|cen) | termin(a|an|e|en)) (por|con) | (termin|acab)(a|an|e|en) (por|con|en)
    suffix: (termin|acab)(a|an|e|en) (por|con|en)
    recent: nuev(o|a)s
    becomes: ahora es | pasa a [ser] | debe ser
    any: cualquier
    concord: ningún | ningun(o|a) | nunca | jamás | nadie | nada
    selected: seleccionad(o|a)s
    negation: >-
      no | sin | ni | nunca | jamás | nadie | ninguno | fuera | quitando | sin contar | excepto | salvo | menos | excluyendo | fuera de | distint(o|a)[s] (de|a) | ningún | ninguna | falta
      | pendiente[s] de | oculta | en (vez|lugar) de | (a|con) excepción de | aparte de | exceptuando | descartando
      | omitiendo | sin incluir | excluid(o|a)s (los|las) | diferente[s] (de|a) | a menos que | != | <> | ≠
    prohibition: no | nunca | no (quiero|necesito|hace falta)
    empty: vací(o|a)[s] | en blanco | desconocid(o|a) | nul(o|a) | nadie
    filled: rellen(o|a) | indicad(o|a) | conocid(o|a)
    sort: orden(a|ar|e|ado|ada|ados|adas) | ordéna(los|las|me) | [en] orden | de (forma|manera) | clasificad(o|a)s | agrupad(o|a)s
    ascending: asc | ascendente[mente] | creciente | de menor a mayor
    descending: desc | descendente[mente] | decreciente | de mayor a menor | invers(o|a)
    leading: primero | arriba | al principio
    trailing: al final
    top: primer(o|a)s | top
    per_page: (por|en cada) página | a la vez
    this: est(e|a|o) | es(e|a|o) | mism(o|a) | actual
    personal: ella | su[s]
    those: est(o|a)s | es(o|a)s | ell(o|a)s | (los|las) que
    refine: solo | solamente | únicamente | ahora | también | pero
    mine: mi[s] | mí(o|a)[s]
    me: me
    since: desde
    we: nosotros
    self: yo
    "yes": sí | verdadero | claro
    "no": "no | falso"
    age: edad | de edad
    state: actual[es]
    copula: es | sea | como | que
    whole: complet(o|a) | enter(o|a)
    but: menos
    lead: gracias | por favor | puedes | quiero
    upcoming: futur(o|a)s | próxim(o|a)s
    past: pasad(o|a)s
    show: muestra[me|nos] | mostrar[me] | enséña[me] | dame | dime | saca[me] | ver | lista[r] | calcula[r] | encuentra
    be: es | son | era[n] | fue[ron] | est(á|án)
    auxiliary: ha[n] | hemos | se
    what: qué | cuál
    which: cuáles
    who: quién[es] | quién es
    when: cuándo | (qué|en qué) (fecha|día)
    where: dónde
    how_much: cuánto
    how: cómo
    count: cuánt(os|as) | (número|nº|n°|num|cantidad|recuento|conteo) [total] de | cuenta | cuénta(me|los|las) | contar | recuento | número
    sum: total[es] | suma[n|r] | en total | acumulad(o|a)
    average: medi(o|a)[s] | promedio | de media
    distinct: distint(o|a)s | diferentes | únic(o|a)s
    each: cada | por cada | (desglos|agrupad|repartid)(e|o|a|ado|ada)[s] [por] | según
    frequent: común | comunes | frecuente[s] | habitual[es] | popular[es] | veces
    more: más | mayor[es] | superior[es] | por encima | después | posterior[es] | supera[n] | más car(o|a)[s] | >
    less: menos | menor[es] | inferior[es] | por debajo | antes | anterior[es] | más barat(o|a)[s] | <
    same: mism(o|a) | igual[es] | coincide[n]
    than: que
    both: amb(o|a)s | tanto | a la vez
    versus: vs [.] | versus | frente a | compar(a|ar)
    also: también | además | incluye | añade
    instead: en su lugar | mejor | lo mismo (para|pero|en|con|de) | qué (hay|tal) [de]
    as: como | - > | =
    clear: desmarca[r] | vacía[r] | limpia[r] | quit(a|ar|ale) | borr(a|ar) | saca[r] | elimin(a|ar)
    filter: filtro[s] | condición
    money: ingreso[s] | ventas | facturación | factur(ado|amos|ó) | recaud(ado|ación|amos) | gast(o|ado|a|ó|amos) | gan(ado|amos) | dinero | valor | €
    owing: debe[n] | debemos | deuda[s] | adeuda[n] | pendiente de (pago|cobro)
    trade: compr(a|an|ado|ada|ados|adas|ó|aron) | vend(e|en|ido|ida|idos|idas|ió|ieron|imos) | pidi(ó|eron)
    history: historial [de cambios]
    password: contraseña
    suppose: qué (pasa|pasaría) si | deber(ía|íamos) | cómo (se|puedo) | puedo
  date_units:
    day: día | diari(o|a)[s]
    week: semana | semanal[es]
    month: mes | mensual[es]
    quarter: trimestre | trimestral[es]
    year: año | anual[es]
  superlatives:
    date: ["[de] más antigu(o|a)[s] [a más reciente[s]] | cronológic(o|amente) | más viej(o|a)[s]",
           "[de] más reciente[s] [a más antigu(o|a)[s]] | reciente[s] | últim(o|a)[s] | más nuev(o|a)[s] | más j(oven|óvenes)"]
    time: ["más (cort|rápid)(o|a)[s]", "más (larg|lent)(o|a)[s]"]
    money: ["[de] más barat(o|a)[s] [a más car(o|a)[s]]", "[de] más car(o|a)[s] [a más barat(o|a)[s]]"]
    size: ["más pequeñ(o|a)[s]", "más grande[s]"]
    weight: ["más liger(o|a)[s]", "más pesad(o|a)[s]"]
    distance: ["más cercan(o|a)[s]", "más lejan(o|a)[s]"]
    any: ["menor[es] | de menor a mayor | menos | más baj(o|a)[s] | peor[es] | mínim(o|a)[s]", "mayor[es] | de mayor a menor | más | más alt(o|a)[s] | mejor[es] | máxim(o|a)[s]"]
    text: ["alfabétic(o|amente) | de la a a la z", "de la z a la a"]
  roles:
    name: nombre | título | asunto | resumen
    given: nombre de pila
    family: apellido[s]
    email: correo [electrónico] | email
    phone: "[número de] teléfono | móvil | celular"
    country: país | nacionalidad
    place: ciudad | localidad | ubicación | zona | región | destino | origen
    origin: desde | origen | remitente
    goal: destino | destinatario
    agent: quién | autor | creador | propietario
    count: número | cantidad
    quantity: cantidad | unidades
    price: precio | tarifa
    paid: pagad(o|a) | cobrad(o|a)
    age: edad
    sex: sexo | género
    postcode: código postal | cp
    people: personas
    money: precio | coste | costo | importe | total | tarifa | salario | saldo | presupuesto | valor | monto
    time: hora | cuándo | año | periodo
    start: desde | inicio | comienzo
    end: hasta | fin | regreso | vuelta
    expiry: fin | caducidad
    owner: responsable | asignado | propietario
    future: fin | vencimiento | límite | plazo | caducidad | inicio
    year: año
    date: fecha | día
    birth: fecha de nacimiento | nacimiento
    key: id | identificador
    reason: motivo | razón | nota[s] | comentario | mensaje | descripción | texto
