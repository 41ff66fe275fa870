package event

import "slices"

// The table of event types. To add one, give it a line here and a Type method below;
// TestReadersKnowEveryType then names the readers that have to decide about it.
var (
	TypeCampaign    = define("campaign", spec[Campaign]{})
	TypeMaster      = define("master", spec[Master]{})
	TypeBan         = define("ban", spec[Ban]{})
	TypeRules       = define("rules", spec[Rules]{})
	TypeSession     = define("session", spec[Session]{})
	TypeSessionEnd  = define("session-end", spec[SessionEnd]{})
	TypeScene       = define("scene", spec[Scene]{})
	TypeSeal        = define("seal", spec[Seal]{older: clearIDs[Seal](), audit: trailed})
	TypeUnseal      = define("unseal", spec[Unseal]{older: clearIDs[Unseal](), audit: trailed, skip: always})
	TypeRoll        = define("roll", spec[Roll]{older: clearIDs[Roll](), audit: audited, skip: whenOld})
	TypeRollTerms   = define("roll-terms", spec[RollTerms]{older: clearIDs[RollTerms](), audit: audited, skip: always})
	TypeSecretRoll  = define("secret-roll", spec[SecretRoll]{audit: audited, skip: whenOld})
	TypeEffect      = define("effect", spec[Effect]{skip: whenOld})
	TypeCharacter   = define("character", spec[Character]{})
	TypeCondition   = define("condition", spec[Condition]{})
	TypeSecretMarks = define("secret-marks", spec[SecretMarks]{})
	TypeNPC         = define("npc", spec[NPC]{})
	TypeFight       = define("fight", spec[Fight]{})
	TypeCounters    = define("counters", spec[Counters]{})
	TypeUndo        = define("undo", spec[Undo]{older: clearIDs[Undo](), audit: trailed, amends: func(u *Undo) ActionID { return u.Action }})
	TypePost        = define("post", spec[Post]{skip: always})
	TypeEdit        = define("edit", spec[Edit]{older: []decoder[Edit]{unmarshal[Edit]}, skip: always, amends: func(e *Edit) ActionID { return e.Post }})
	TypeMove        = define("move", spec[Move]{skip: always, amends: func(m *Move) ActionID { return m.Post }})
	TypeSceneBefore = define("scene-before", spec[SceneBefore]{skip: always, amends: func(s *SceneBefore) ActionID { return s.Post }})
	TypeInsert      = define("insert", spec[Insert]{skip: always, amends: func(i *Insert) ActionID { return i.To }})
	TypeCover       = define("cover", spec[Cover]{skip: always, amends: func(c *Cover) ActionID { return c.Post }})
	TypeRevert      = define("revert", spec[Revert]{skip: always, amends: func(r *Revert) ActionID { return r.Post }})
	TypeTitle       = define("title", spec[Title]{amends: func(*Title) ActionID { return Founding }})
	TypeWithdraw    = define("withdraw", spec[Withdraw]{amends: func(*Withdraw) ActionID { return 0 }})
	TypePhoto       = define("photo", spec[Photo]{skip: always, amends: func(p *Photo) ActionID { return p.Post }})
	TypeEntry       = define("entry", spec[Entry]{amends: func(*Entry) ActionID { return 0 }})
	TypeRetract     = define("retract", spec[Retract]{skip: always, amends: func(r *Retract) ActionID { return r.Post }})
	TypeHighlight   = define("highlight", spec[Highlight]{skip: always, amends: func(h *Highlight) ActionID { return h.Action }})
	TypeReveal      = define("reveal", spec[Reveal]{older: clearIDs[Reveal](), audit: trailed, skip: whenOld, amends: func(r *Reveal) ActionID { return r.Post }})
)

func (*Campaign) Type() Type    { return TypeCampaign }
func (*Master) Type() Type      { return TypeMaster }
func (*Ban) Type() Type         { return TypeBan }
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
func (*Counters) Type() Type    { return TypeCounters }
func (*Undo) Type() Type        { return TypeUndo }
func (*Post) Type() Type        { return TypePost }
func (*Edit) Type() Type        { return TypeEdit }
func (*Move) Type() Type        { return TypeMove }
func (*SceneBefore) Type() Type { return TypeSceneBefore }
func (*Insert) Type() Type      { return TypeInsert }
func (*Cover) Type() Type       { return TypeCover }
func (*Revert) Type() Type      { return TypeRevert }
func (*Title) Type() Type       { return TypeTitle }
func (*Withdraw) Type() Type    { return TypeWithdraw }
func (*Photo) Type() Type       { return TypePhoto }
func (*Entry) Type() Type       { return TypeEntry }
func (*Retract) Type() Type     { return TypeRetract }
func (*Highlight) Type() Type   { return TypeHighlight }
func (*Reveal) Type() Type      { return TypeReveal }

// spec is what the table says of the type whose payload is T.
type spec[T any] struct {
	// older has an upgrade for each earlier version, from 1. The type's version is the next one, so
	// it cannot be raised without a way to read what is already stored.
	older []decoder[T]
	audit auditing
	skip  skipping
	// amends returns the earlier action that the event refers to. It is nil if the type has none.
	amends func(*T) ActionID
}

// clearIDs reads version 1 of an audited type, which differs only in that its ids are not encrypted.
func clearIDs[T any]() []decoder[T] { return []decoder[T]{unmarshal[T]} }

// auditing says what part a type plays in the audit.
type auditing int

const (
	unaudited auditing = iota
	audited
	trailed // audited, and on the trail
)

// skipping says when a replay of the campaign's state may skip an event.
type skipping int

const (
	never   skipping = iota
	whenOld          // once it can no longer be undone, and a seal has counted it
	always
)

// definition is a spec with its payload type erased.
type definition struct {
	version int
	decode  func(version int, stored []byte) (envelope[Payload], error)
	audit   auditing
	skip    skipping
	amends  func(Payload) ActionID
}

var definitions = map[Type]definition{}

func define[T any, P interface {
	*T
	Payload
}](name Type, s spec[T]) Type {
	decoders := slices.Concat(s.older, []decoder[T]{unmarshal[T]})
	d := definition{version: len(decoders), audit: s.audit, skip: s.skip}
	d.decode = func(version int, stored []byte) (envelope[Payload], error) {
		typed, err := decoders[version-1](stored)
		return convert(typed, func(data *T) Payload { return P(data) }), err
	}
	if s.amends != nil {
		d.amends = func(p Payload) ActionID { return s.amends(p.(P)) }
	}
	definitions[name] = d
	return name
}

// Versions returns every type, with the version that this release writes.
func Versions() map[Type]int {
	versions := make(map[Type]int, len(definitions))
	for name, d := range definitions {
		versions[name] = d.version
	}
	return versions
}

// Audited reports whether a check of the dice reads events of this type, so that a site publishes them.
func (t Type) Audited() bool { return definitions[t].audit != unaudited }

// OnTrail reports whether e is one of the table's seals, seeds, revelations or undos. Each of those
// names the one before in Prior, so that none can be hidden from whoever has a later seal. Rolls need
// no trail, since they are numbered and a seal counts them.
func (e Event) OnTrail() bool { return e.Open() && definitions[e.Data.Type()].audit == trailed }

// ExtendsTrail reports whether the next event on the trail names e. Events of version 1 name no other,
// so in their log the trail starts at the last seal.
func (e Event) ExtendsTrail() bool { return e.Prior != 0 || e.Data.Type() == TypeSeal }

// Amends reports whether events of this type refer back to an earlier action.
func (t Type) Amends() bool { return definitions[t].amends != nil }

// Amends returns the earlier action that p refers to, and whether its type refers to one. The action
// is 0 for a Withdraw, an Entry and a Reveal that opens only rolls, since they go by number.
func Amends(p Payload) (ActionID, bool) {
	if amends := definitions[p.Type()].amends; amends != nil {
		return amends(p), true
	}
	return 0, false
}

// Skippable reports, without decoding a body, whether a campaign's state comes out the same without
// it. A recent event is one since the latest session opened or the latest seal was made, whichever
// came first. An unknown type or version is never skippable, so that decoding it stops the replay.
func Skippable(stored []byte, recent bool) bool {
	d := definitions[TypeOf(stored)]
	return (d.skip == always || d.skip == whenOld && !recent) && d.reads(versionOf(stored))
}

func (d definition) reads(version int) bool { return version >= 1 && version <= d.version }
