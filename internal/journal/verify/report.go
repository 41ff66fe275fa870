package verify

import (
	"time"

	"cronista/internal/eventlog"
	"cronista/internal/msg"
)

// Report is what a check found. Where there is a Fault, the counts stop at about that point.
type Report struct {
	// Fault is the first thing wrong, or nil.
	Fault *Fault
	// Doubt is why nothing is proved, where there is no Fault. Subject is the line or page that it is about.
	Doubt   Doubt
	Subject string

	// Kept is the latest of the seals from the chat that the log has. Advised is the one to use next:
	// the one that a mistyped seal resembles, or else the log's last, if it proves more. Either may be nil.
	Kept, Advised *Seal
	// Zone is the table's, for the dates.
	Zone string

	// Records is how many there are, and Head the hash of the last.
	Records uint64
	Head    eventlog.Hash
	// Withheld is how many records are not for the viewer, and so were checked only as links of the chain.
	Withheld int
	// Unfinished is set for an export without its closing line. That is no fault in what is there.
	Unfinished bool

	// Rolls is the sum of the five counts that follow.
	Rolls int
	// Checked rolls had every die recomputed from its seed.
	Checked int
	// Secret rolls drew on a seed that only GMs are shown.
	Secret int
	Manual int
	// Sealed rolls are under the seal in force. Lost ones are under a seal that ended without its
	// seed being revealed, as the one in force does when a campaign is imported.
	Sealed, Lost int

	// Veiled is how many NPC rolls lack their terms, so that their totals were not checked.
	Veiled int
	Photos int

	// Told is how many rolls a chronicle's story tells, each as the log has it.
	Told int
	// OtherScript is set for a chronicle whose own checker is not this program's.
	OtherScript bool
}

// Verdict is the answer in a word.
type Verdict string

// The verdicts.
const (
	Proved   Verdict = "proved"
	Unproved Verdict = "unproved"
	Forged   Verdict = "forged"
)

// Verdict returns the report's. What is proved goes as far as Kept.
func (r Report) Verdict() Verdict {
	switch {
	case r.Fault != nil:
		return Forged
	case r.Doubt != "":
		return Unproved
	default:
		return Proved
	}
}

// Intact reports that all was read, nothing is wrong and every seal that was given is there. That may
// still prove nothing, as when no seal was given.
func (r Report) Intact() bool {
	switch r.Doubt {
	case "", NoRolls, NoSeal, EarlySeal, NoSeeds:
		return r.Fault == nil
	default:
		return false
	}
}

// Place is a roll, as a player would look for it. The zero value is no roll.
type Place struct {
	Roll int
	// Session is the latest one opened, or 0 before the first.
	Session int
	Time    time.Time
}

// Seal is one that a log holds, and what it covers.
type Seal struct {
	Hash eventlog.Hash
	// Session and Time say when it was posted.
	Session int
	Time    time.Time
	// Last is the roll before it. Checked and Lost are the report's counts up to there.
	Last          Place
	Checked, Lost int

	// values are its commitments and seeds, which the proof of a roll shows beside it.
	values []string
}

// Doubt is a reason why a log with no fault is not proved, and its key in the catalogue's verify.doubt table.
type Doubt string

// The doubts.
const (
	NoRolls      Doubt = "no_rolls"      // there is nothing to prove
	NoSeal       Doubt = "no_seal"       // none was given
	EarlySeal    Doubt = "early_seal"    // it comes before the first roll
	NoSeeds      Doubt = "no_seeds"      // at least as many rolls lack their seed as have been checked
	UnknownSeal  Doubt = "unknown_seal"  // it is newer, or another campaign's, or the log was cut or rewritten
	MistypedSeal Doubt = "mistyped_seal" // it is nearly one of the log's
	NotAnExport  Doubt = "not_an_export" // the file has no records
	BadLine      Doubt = "bad_line"      // an export is cut or damaged there
	NoData       Doubt = "no_data"       // a chronicle has no audit page, or its data cannot be read
	OtherLayout  Doubt = "other_layout"  // another release wrote the story's pages
	PageMissing  Doubt = "page_missing"  // a page that tells rolls is not there
	PageAhead    Doubt = "page_ahead"    // a page tells a roll that is later than the data
	ForeignPage  Doubt = "foreign_page"  // a page links to a file that no chronicle has
)

// Fault is something wrong with a log, or with a story's account of it.
type Fault struct {
	Kind Kind
	// Record is the bad record, or 0 if the fault is not in one.
	Record uint64
	// Place is the roll that is wrong or, with After, the last one before the fault.
	Place
	After bool
	// Message says what is wrong.
	Message msg.Message
}

// Kind is a kind of fault, and its key in the catalogue's verify.fault table.
type Kind string

// The kinds of fault.
const (
	OutOfPlace     Kind = "out_of_place"    // a record is missing, repeated or moved
	Altered        Kind = "altered"         // a body does not match its digest
	BrokenChain    Kind = "broken_chain"    // a hash does not follow from the one before
	NotAnEvent     Kind = "not_an_event"    // a body cannot be decoded
	NoCampaign     Kind = "no_campaign"     // the log does not begin with its campaign, or has two
	Hidden         Kind = "hidden"          // a record that the reader must see has no body, or is for the GMs
	HiddenSeal     Kind = "hidden_seal"     // a kept seal's record has no body
	RollMissing    Kind = "roll_missing"    // the numbers skip one, or a seal counts more
	RollRepeated   Kind = "roll_repeated"   // the numbers go back, or a seal counts fewer
	Unannounced    Kind = "unannounced"     // a roll claims to be secret, and the table was not told of it
	SecretMissing  Kind = "secret_missing"  // a secret roll was announced, and no record holds it
	RevealedHidden Kind = "revealed_hidden" // a revealed roll's body is omitted
	WrongSeal      Kind = "wrong_seal"      // a roll or a seed is not of the seal in force
	WrongSeed      Kind = "wrong_seed"      // a seed does not match its commitment
	WrongDie       Kind = "wrong_die"       // a die is not the one that its seed gives
	WrongPool      Kind = "wrong_pool"      // faces that could not be thrown, or do not make their value
	WrongTotal     Kind = "wrong_total"     // a total is not the sum of its terms
	WrongPhoto     Kind = "wrong_photo"     // a stored photo is missing, or does not match its digest
	StrayPhoto     Kind = "stray_photo"     // an export holds a photo that no record names
	StoryDiffers   Kind = "story_differs"   // a page words a roll otherwise
	StoryOmits     Kind = "story_omits"     // a page lacks one of its rolls
	StoryAdds      Kind = "story_adds"      // a page tells a roll twice, or one that is not its own
)

func newFault(kind Kind, at Place, args ...any) *Fault {
	return &Fault{Kind: kind, Place: at, Message: msg.New("verify.fault."+string(kind), args...)}
}
