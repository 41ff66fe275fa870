package event

// The stored name of each payload.
const (
	TypeCampaign    Type = "campaign"
	TypeMaster      Type = "master"
	TypeRules       Type = "rules"
	TypeSession     Type = "session"
	TypeSessionEnd  Type = "session-end"
	TypeScene       Type = "scene"
	TypeSeal        Type = "seal"
	TypeUnseal      Type = "unseal"
	TypeRoll        Type = "roll"
	TypeRollTerms   Type = "roll-terms"
	TypeSecretRoll  Type = "secret-roll"
	TypeEffect      Type = "effect"
	TypeCharacter   Type = "character"
	TypeCondition   Type = "condition"
	TypeSecretMarks Type = "secret-marks"
	TypeNPC         Type = "npc"
	TypeFight       Type = "fight"
	TypeUndo        Type = "undo"
	TypePost        Type = "post"
	TypeEdit        Type = "edit"
	TypePhoto       Type = "photo"
	TypeRetract     Type = "retract"
	TypeHighlight   Type = "highlight"
	TypeReveal      Type = "reveal"
)

func (*Campaign) Type() Type    { return TypeCampaign }
func (*Master) Type() Type      { return TypeMaster }
func (*Rules) Type() Type       { return TypeRules }
func (*Session) Type() Type     { return TypeSession }
func (*SessionEnd) Type() Type  { return TypeSessionEnd }
func (*Scene) Type() Type       { return TypeScene }
func (*Seal) Type() Type        { return TypeSeal }
func (*Unseal) Type() Type      { return TypeUnseal }
func (*Roll) Type() Type        { return TypeRoll }
func (*RollTerms) Type() Type   { return TypeRollTerms }
func (*SecretRoll) Type() Type  { return TypeSecretRoll }
func (*Effect) Type() Type      { return TypeEffect }
func (*Character) Type() Type   { return TypeCharacter }
func (*Condition) Type() Type   { return TypeCondition }
func (*SecretMarks) Type() Type { return TypeSecretMarks }
func (*NPC) Type() Type         { return TypeNPC }
func (*Fight) Type() Type       { return TypeFight }
func (*Undo) Type() Type        { return TypeUndo }
func (*Post) Type() Type        { return TypePost }
func (*Edit) Type() Type        { return TypeEdit }
func (*Photo) Type() Type       { return TypePhoto }
func (*Retract) Type() Type     { return TypeRetract }
func (*Highlight) Type() Type   { return TypeHighlight }
func (*Reveal) Type() Type      { return TypeReveal }
