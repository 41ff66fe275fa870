package paste

import (
	"strings"
	"sync"

	"cronista/internal/names"
)

// term is what a word means on a sheet, apart from the names that the ruleset gives.
type term int

const (
	unknownTerm term = iota
	traitTerm        // an attribute or a skill of the ruleset

	// Fields, which free text follows.
	nameField
	occupationField
	storyField
	detailField // goes into the story, label and all
	gearField
	raceField
	advantageField
	languagesField

	// Values that are worked out from the rest of the sheet, and so may be written as formulas.
	hpTerm
	manaTerm
	initiativeTerm
	attackTerm
	rangedTerm
	defenceTerm
	willTerm
	sanityTerm
	absorptionTerm
	damageTerm
	totalTerm

	dementiaTerm
	madnessTerm
	xpTerm
	purseTerm
	beautyTerm
	hordeTerm
	toughTerm
	journeyTerm
	specialityTerm
	headingTerm
	spellsTerm    // a heading, where there is magic
	statusTerm    // the state of play, which a sheet does not store
	otherGameTerm // an attribute of another game
	languageTerm
	yesTerm
	noTerm
)

func (t term) isField() bool   { return t >= nameField && t <= languagesField }
func (t term) isDerived() bool { return t >= hpTerm && t <= totalTerm }
func (t term) hasNumber() bool { return t == traitTerm || t >= hpTerm && t <= hordeTerm }

// termWords holds, in Spanish and then in English, every label that the reader knows. Case,
// accents and punctuation do not matter.
var termWords = map[term]string{
	nameField: `nombre, nombre del personaje, nombre de personaje, nombre del pj, nombre pj, nombre completo,
		nombre y apellidos, personaje, pj, me llamo, se llama, monstruo, criatura, enemigo,
		name, character, character name, pc, monster, creature`,
	occupationField: `ocupación, profesión, oficio, concepto, clase, arquetipo, trabajo, empleo, rol,
		occupation, profession, job, concept, class, role`,
	storyField: `historia, historial, trasfondo, biografía, bio, historia personal, historia del personaje, descripción,
		notas, nota, observaciones, story, history, background, backstory, biography, description, notes`,
	detailField: `edad, altura, estatura, peso, sexo, género, nacionalidad, origen, nacimiento, fecha de nacimiento,
		lugar de nacimiento, fecha, aspecto, apariencia, descripción física, pelo, ojos, carácter, apodo, rango,
		graduación, unidad, jugador, jugadora, campaña, partida, motivación, age, height, weight, sex, gender,
		nationality, born, date, appearance, hair, eyes, nickname, rank, player, campaign`,
	gearField: `equipo, equipamiento, inventario, objetos, posesiones, pertenencias, armas, arma, armamento, armadura,
		armaduras, escudo, ataques, armas naturales, attacks, munición, armas y equipo, equipo y armas, lleva, llevo,
		gear, equipment, inventory, items, possessions, weapons, weapon, armour, armor, shield, carries`,
	raceField:      `raza, especie, race, species`,
	advantageField: `ventaja, ventajas, advantage, advantages`,
	languagesField: `lenguas, idiomas, idioma, habla, idiomas conocidos, speaks, languages, languages spoken`,

	hpTerm: `pv, pvs, p v, pdv, pg, vida, salud, puntos de vida, puntos vida, ptos de vida, pts de vida, puntos de golpe,
		pv máx, pv máximos, pv totales, hp, max hp, hit points, health`,
	manaTerm:       `maná, pm, puntos de maná, puntos de magia, maná máximo, mana points`,
	spellsTerm:     `hechizos, conjuros, magia, spells, magic`,
	initiativeTerm: `iniciativa, ini, inic, init, initiative`,
	attackTerm: `ataque, at, atq, ata, ataque cuerpo a cuerpo, ataque cc, ataque c c, at cc,
		attack, atk, melee attack`,
	rangedTerm: `distancia, dist, ataque a distancia, ataque distancia, ataque con armas de fuego, at dist,
		ranged, ranged attack`,
	defenceTerm:    `defensa, def, defensa cuerpo a cuerpo, defensa cc, defensa c c, def cc, defence, defense, melee defence`,
	willTerm:       `voluntad, vol, will, willpower`,
	sanityTerm:     `cordura, puntos de cordura, sanity`,
	absorptionTerm: `absorción, abs, absorbe, protección, absorption, absorbs`,
	damageTerm:     `daño, dañ, dmg, damage`,
	totalTerm: `total, subtotal, suma, total atributos, total habilidades, puntos gastados, puntos restantes,
		defensa contra armas de fuego, defensa a distancia, sum, points spent, ranged defence`,

	madnessTerm:    `locura, puntos de locura, madness`,
	dementiaTerm:   `demencia, puntos de demencia, dementia`,
	xpTerm:         `experiencia, px, pe, exp, puntos de experiencia, xp, experience`,
	purseTerm:      `bolsa, dinero, monedas, oro, purse, money, coins, cash`,
	beautyTerm:     `belleza, beauty`,
	hordeTerm:      `horda, horde`,
	toughTerm:      `tío duro, tía dura, tipo duro, tough guy, tough`,
	journeyTerm:    `el viaje, viaje, the journey, journey`,
	specialityTerm: `especialidad, especialización, especialista, esp, speciality, specialty, specialisation, specialization`,
	headingTerm: `atributos, atributo, características, rasgos, habilidades, habilidad, habs, hab, lista de habilidades,
		otras habilidades, habilidades propias, combate, valores de combate, derivados, valores derivados,
		atributos derivados, secundarios, estadísticas, datos, datos personales, dote, dotes, otros, especial,
		attributes, attribute, stats, skills, skill, skill list, combat, derived, derived values, feat, feats, other`,
	statusTerm: `estado, token, tokens, token de la muerte, tokens de la muerte, disponible, gastado, devuelto, pnj, en pie, heridas graves, malherido,
		malherida, inconsciente, sin vida, locura total, opc, opcional, fin, pv actuales, vida actual, current hp,
		status, available, spent, returned, npc, wounded, unconscious, dead, mad, optional`,
	otherGameTerm: `fuerza, resistencia, físico, carisma, personalidad, constitución, sabiduría, fue, res, car,
		strength, stamina, endurance, physique, charisma, personality, constitution, wisdom`,
	languageTerm: `español, castellano, catalán, gallego, euskera, inglés, alemán, francés, italiano, portugués, checo,
		polaco, ruso, árabe, chino, japonés, griego, latín, holandés, noruego, sueco, húngaro, turco, hebreo,
		spanish, english, german, french, italian, portuguese, czech, polish, russian, arabic, chinese, japanese,
		greek, latin, dutch`,
	yesTerm: `sí, x, hecho, yes, done`,
	noTerm:  `no, ninguno, ninguna, nada, n a, none`,
}

var vocabulary = sync.OnceValue(func() *names.Index[term] {
	var index names.Index[term]
	for t := nameField; t <= noTerm; t++ {
		index.Add(t, strings.Split(termWords[t], ",")...)
	}
	return &index
})

// termOf returns what some words mean in a ruleset. Where that has no magic, races or advantages, their
// words are free for other uses, as for a skill called Magia.
func (x lexicon) termOf(text string) term {
	switch t, _ := vocabulary().Exact(text); {
	case (t == manaTerm || t == spellsTerm) && !x.r.HasMagic(), t == advantageField && len(x.r.Advantages) == 0:
		return unknownTerm
	case t == raceField && len(x.r.Races) == 0:
		return detailField
	case t == spellsTerm:
		return headingTerm
	default:
		return t
	}
}

// abbreviations lists the short forms that are not the start of the full name.
var abbreviations = map[string]string{
	"fza": "fuerza", "fz": "fuerza", "str": "fuerza", "dex": "destreza", "dst": "destreza", "dtz": "destreza",
	"pcp": "percepcion", "prc": "percepcion", "psn": "personalidad", "prs": "personalidad",
	"cc": "armas cuerpo a cuerpo", "c c": "armas cuerpo a cuerpo", "cac": "armas cuerpo a cuerpo",
	"acc": "armas cuerpo a cuerpo", "aad": "armas a distancia",
}

var numberWords = map[string]int{
	"cero": 0, "uno": 1, "dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "siete": 7, "ocho": 8, "nueve": 9, "diez": 10,
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
}

// wordSet holds folded words.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(names.Fold(words)) {
		set[word] = true
	}
	return set
}

var (
	// linkWords join the words of one name, so a name does not end with one.
	linkWords = setOf(`de del a al la el los las con of the to with`)
	// conjunctions separate the last two things of a list.
	conjunctions = setOf(`y e and`)
	articles     = setOf(`un una unos unas el la su mi a an the my`)
	// fillers may stand around a name and its number without changing either.
	fillers = setOf(`de del a al la el los las con y e en su sus mi mis es son tiene tengo pongo nivel nv lvl punto puntos pt
		pts pto ptos of the to with and in at has have is level point points`)
	// units make the number before them a measure.
	units = setOf(`año años meses días kg kgs kilos cm m km metro metros litros veces year years months days lb lbs ft
		feet metres meters times`)
	// currencies are money in a ruleset that has no coins of its own.
	currencies = setOf(`€ $ £ euro euros dólares libras pesetas francos marcos dollars pounds`)
	beWords    = setOf(`soy es am is`)
	carryWords = setOf(`lleva llevo carries`)
	// greetingWords open a line that is said to the table, above the sheet.
	greetingWords = setOf(`hola buenas buenos aquí ahí os hello here`)
	// everydayLabels are the fields' labels that also open a line of talk or of story.
	everydayLabels = setOf(`nota notas descripción habla lleva llevo trabajo clase rol notes description speaks carries`)
	// supplyWords name what is counted among the gear, which is never a custom skill.
	supplyWords = setOf(`balas cargadores cartuchos granadas flechas virotes bullets magazines grenades arrows`)
	// remarkWords open a remark that a rulebook prints beside a skill.
	remarkWords = setOf(`incluye includes`)
	// freeWords mark a language that costs no points.
	freeWords = setOf(`gratuito gratis nativo natal materno materna free native`)
	markWords = setOf(`marca marcas crítico críticos mark marks`)
	npcWords  = setOf(`pnj npc pj pc`)

	// A title is one of sheetWords or titleWords, then any of titleTails, then perhaps the name.
	sheetWords = setOf(`ficha sheet`)
	titleWords = setOf(`hoja character ryf`)
	titleTails = setOf(`de del para simplificada resumida personaje pj pnj jugador v versión ryf rápido y fácil apoptosis
		moderno mundo oscuro sheet of for version`)
	pageWords = setOf(`página pág pag page`)

	// The headings of a table's columns.
	nameColumns      = setOf(`habilidad habilidades rasgo característica nombre campo skill skills trait name field`)
	attributeColumns = setOf(`atributo atributos atr atrib base attribute attributes attr`)
	levelColumns     = setOf(`valor nivel puntos pts ptos puntuación rango grado value level points score rank`)
	ignoredColumns   = setOf(`total subtotal suma tirada n no num # sum roll`)
	// statWords open a weapon's figures, as in "Pistola, daño 2d6".
	statWords = setOf(`daño precisión alcance rangos rango cargador absorción absorbe abs estorbo
		protección dmg damage precision range magazine absorbs absorption hindrance`)
	shieldWords = setOf(`defensa def defence defense`)
	shieldNames = setOf(`escudo broquel rodela pavés shield buckler`)
	// weaponLabels and armourLabels open gear that is meant for a fight.
	weaponLabels = setOf(`arma armas armamento ataques weapon weapons attacks`)
	armourLabels = setOf(`armadura armaduras armour armor`)
	// remedyWords mark an item whose dice are not those of an attack.
	remedyWords = setOf(`poción pociones elixir botiquín vendas ungüento cura curan curación curativa sana recupera granada granadas
		dosis cargas usos potion potions bandages heals healing grenade grenades doses charges uses`)
	// handWeapons are plainly for melee, so nobody is asked for their ranges.
	handWeapons = setOf(`espada espadón mandoble sable estoque cimitarra katana daga puñal cuchillo navaja machete bayoneta hacha maza
		mazo martillo garrote porra cachiporra palo bastón bate lanza alabarda pica guadaña látigo mangual
		sword sabre dagger knife axe mace hammer club staff spear whip`)
)
