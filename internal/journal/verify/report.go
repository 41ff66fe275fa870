package verify

import (
	"strings"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Report is what a check found. Where there is a Fault, the counts stop at about that point.
type Report struct {
	// Fault is the first thing wrong, or nil.
	Fault *Fault
	// Records is how many there are, and Head the hash of the last.
	Records uint64
	Head    eventlog.Hash
	// Withheld is how many records are not for the viewer, and so were checked only as links of the chain.
	Withheld int
	// Unfinished is set for an export without its closing line. That is no fault in what is there.
	Unfinished bool
	// Pinned is the record of the latest seal that was kept from the chat, or 0 with none.
	Pinned uint64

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
}

// Fault is something wrong with a log.
type Fault struct {
	Kind Kind
	// Record is the bad record, or 0 if the fault is not in one.
	Record uint64
	// Message says what is wrong with it.
	Message msg.Message
}

// Kind is a kind of fault, and its key in the catalogue's verify.fault table.
type Kind string

// The kinds of fault.
const (
	Unreadable     Kind = "unreadable"      // a line of an export
	Empty          Kind = "empty"           // no records at all
	OutOfPlace     Kind = "out_of_place"    // a record is missing, repeated or moved
	Altered        Kind = "altered"         // a body does not match its digest
	BrokenChain    Kind = "broken_chain"    // a hash does not follow from the one before
	NotAnEvent     Kind = "not_an_event"    // a body cannot be decoded
	NoCampaign     Kind = "no_campaign"     // the log does not begin with its campaign, or has two
	Hidden         Kind = "hidden"          // a roll, seal or seed that is the table's is kept from it
	RollMissing    Kind = "roll_missing"    // the numbers skip one
	RollRepeated   Kind = "roll_repeated"   // the numbers go back
	Unannounced    Kind = "unannounced"     // a roll claims to be secret, and the table was not told of it
	SecretMissing  Kind = "secret_missing"  // a secret roll was announced, and no record holds it
	RevealedHidden Kind = "revealed_hidden" // a revealed roll's body is omitted
	WrongSeal      Kind = "wrong_seal"      // a roll or a seed is not of the seal in force
	WrongCount     Kind = "wrong_count"     // a seal disagrees on how many rolls came before
	WrongSeed      Kind = "wrong_seed"      // a seed does not match its commitment
	WrongDie       Kind = "wrong_die"       // a die is not the one that its seed gives
	WrongPool      Kind = "wrong_pool"      // faces that could not be thrown, or do not make their value
	WrongTotal     Kind = "wrong_total"     // a total is not the sum of its terms
	WrongPhoto     Kind = "wrong_photo"     // a stored photo is missing, or does not match its digest
	StrayPhoto     Kind = "stray_photo"     // an export holds a photo that no record names
	SealNotFound   Kind = "seal_not_found"  // a kept seal is not in the chain
)

var kinds = []Kind{
	Unreadable, Empty, OutOfPlace, Altered, BrokenChain, NotAnEvent, NoCampaign, Hidden, RollMissing, RollRepeated,
	Unannounced, SecretMissing, RevealedHidden, WrongSeal, WrongCount, WrongSeed, WrongDie, WrongPool, WrongTotal,
	WrongPhoto, StrayPhoto, SealNotFound,
}

// Intact reports that nothing is wrong.
func (r Report) Intact() bool { return r.Fault == nil }

// Text says in a few lines, fit for the chat, what was checked and what that does and does not prove.
func (r Report) Text(p locale.Printer) event.Text {
	if !r.Intact() {
		return event.Text{}.Add(p.Text("verify.broken"), bold).Add("\n"+r.Fault.Text(p), plain)
	}
	lines := []string{"", p.Text("verify.totals", "Records", r.Records, "Rolls", r.Rolls)}
	for _, count := range []struct {
		id string
		n  int
	}{
		{"verify.count.checked", r.Checked}, {"verify.count.secret", r.Secret}, {"verify.count.manual", r.Manual},
		{"verify.count.sealed", r.Sealed}, {"verify.count.lost", r.Lost}, {"verify.count.veiled", r.Veiled},
		{"verify.count.withheld", r.Withheld}, {"verify.count.photos", r.Photos},
	} {
		if count.n > 0 {
			lines = append(lines, "• "+p.Text(count.id, "Count", count.n))
		}
	}
	if r.Unfinished {
		lines = append(lines, p.Text("verify.unfinished"))
	}
	scope := p.Text("verify.unpinned")
	if r.Pinned > 0 {
		scope = p.Text("verify.pinned", "Record", r.Pinned, "Count", r.Records-r.Pinned)
	}
	lines = append(lines, "", scope, p.Text("verify.limits"))
	return event.Text{}.Add(p.Text("verify.intact"), bold).Add(strings.Join(lines, "\n"), plain)
}

// Text names the bad record and says what is wrong with it, on one line.
func (f *Fault) Text(p locale.Printer) string {
	what := names.Tidy(p.Say(f.Message))
	if f.Record == 0 {
		return what
	}
	return p.Text("verify.first_bad", "Record", f.Record) + " " + what
}
