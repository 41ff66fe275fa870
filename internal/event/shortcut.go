package event

// Shortcut is a command that a character keeps under a name.
type Shortcut struct {
	Name string `json:"name"`
	// Command is the Spanish name of the command, with no slash, and Args is what follows it, as typed.
	Command string `json:"command"`
	Args    string `json:"args,omitempty"`
	// ByGM is set if a GM wrote it. Any other is shown to a GM before it runs with their authority.
	ByGM bool `json:"by_gm,omitempty"`
}

// Changes to a character's shortcuts.
const (
	ShortcutSaved    EffectKind = "shortcut"          // called Value
	ShortcutReplaced EffectKind = "shortcut-replaced" // called Value
	ShortcutRemoved  EffectKind = "shortcut-removed"  // called Value
)
