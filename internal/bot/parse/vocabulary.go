package parse

// The words that commands take, folded, in Spanish and English.
var (
	fillerWords = []string{"a", "al", "el", "la", "los", "las", "un", "una", "mi", "su", "de", "en", "desde",
		"at", "the", "my", "his", "her", "their", "from", "in", "to"}
	withWords    = []string{"con", "with", "usando", "using"}
	andWords     = []string{",", ";", "y", "e", "and"}
	againstWords = []string{"contra", "vs", "versus", "against"}
	dodgeWords   = []string{"esquivan", "esquiva", "dodging", "dodge", "dodges"}

	difficultyWords = []string{"dif", "dificultad", "difficulty", "diff", "dc"}
	labelWords      = []string{"dif", "dificultad", "difficulty", "cobertura", "cover", "distancia", "range", "flanqueo", "flanking"}
	everyoneWords   = []string{"todos", "todas", "a todos", "a todas", "all", "everyone"}
	highWords       = []string{"alto", "dado alto", "high", "high die"}
	lowWords        = []string{"bajo", "dado bajo", "low", "low die"}
	tokenWords      = []string{"token"}
	SpecialityWords = []string{"especialidad", "especializacion", "esp", "speciality", "specialty"}
	twoAtOnceWords  = []string{"a la vez", "at once"}
	secretWords     = []string{"secreto", "secreta", "en secreto", "secret", "in secret"}

	metreWords = []string{"m", "mts", "metro", "metros", "metre", "metres", "meter", "meters"}
	coverWords = []string{"cobertura", "cob", "cover", "obstaculo", "obstacle"}
	burstWords = []string{"rafaga", "burst"}
	flankWords = []string{"flanqueo", "flanqueando", "flank", "flanking"}
	// Besides the ruleset's own skill for it.
	bareHandsWords = []string{"pelea", "punos", "punetazos", "manos", "las manos", "los punos", "sin armas", "fists", "bare hands", "unarmed"}

	willWords       = []string{"voluntad", "will", "willpower"}
	MadnessWords    = []string{"locura", "puntos de locura", "madness"}
	SanityWords     = []string{"cordura", "sanity"}
	initiativeWords = []string{"iniciativa", "ini", "initiative"}
	BeautyWords     = []string{"belleza", "beauty"}
)

// ConfirmWords go ahead with what the bot would otherwise ask about.
var ConfirmWords = []string{"confirmar", "confirm"}
