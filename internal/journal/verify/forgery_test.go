package verify_test

import (
	"bytes"
	"slices"
	"testing"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/verify"
	"cronista/internal/rules"
)

// forgery is one way to tamper with a log. The Go checker and the browser's must both name it.
type forgery struct {
	name string
	// forge returns the record that must be named as the first bad one.
	forge func(f *forger) uint64
	// rebuilt forgeries have their digests and hashes worked out anew; kept ones meet a kept seal.
	rebuilt, kept bool
	viewer        event.Viewer
	// want is empty where nothing can be shown to be wrong. roll is the one to be named, if any.
	want  verify.Kind
	roll  int
	doubt verify.Doubt
}

// fudge changes a roll's first die, and mends its value and total to match.
func fudge(n int) func(*forger) uint64 {
	return func(f *forger) uint64 {
		return f.editRoll(n, func(r *event.Roll) {
			pool := &r.Pools[0]
			pool.Faces[0] = pool.Faces[0]%2 + 1
			pool.Faces, pool.Explode = pool.Faces[:pool.Count], false
			thrown, err := dice.Expr{Pools: []dice.Pool{rules.DicePool(*pool)}}.Throw(dice.NewTable(pool.Faces))
			must(f.tb, err)
			value := thrown[0].Value
			r.Total, pool.Value = r.Total+value-pool.Value, value
		})
	}
}

func change(n int, how func(*event.Roll)) func(*forger) uint64 {
	return func(f *forger) uint64 { return f.editRoll(n, how) }
}

func raiseTotal(r *event.Roll) { r.Total++ }

func untouched(*forger) uint64 { return 0 }

func cutTail(f *forger) uint64 {
	f.records = f.records[:f.roll(laterRoll)]
	return 0
}

func rewriteMotive(f *forger) uint64 {
	f.editRoll(openRoll, func(r *event.Roll) { r.Motive = "otra cosa" })
	return 0
}

var forgeries = []forgery{
	{name: "untouched", forge: untouched},
	{name: "untouched, with seals", forge: untouched, kept: true},
	{name: "untouched, for the GM", forge: untouched, kept: true, viewer: gm},

	{name: "die", roll: openRoll, forge: fudge(openRoll), want: verify.Altered},
	{name: "total", roll: openRoll, forge: change(openRoll, raiseTotal), want: verify.Altered},
	{name: "die and digest", roll: openRoll, want: verify.BrokenChain, forge: func(f *forger) uint64 {
		seq := fudge(openRoll)(f)
		f.records[seq-1].Digest = eventlog.Sum(f.records[seq-1].Body)
		return seq
	}},
	{name: "dropped record", forge: func(f *forger) uint64 { return f.drop(f.roll(openRoll)) }, want: verify.OutOfPlace},
	{name: "swapped records", forge: func(f *forger) uint64 { return f.swap(f.roll(openRoll)) }, want: verify.OutOfPlace},

	{name: "die", roll: openRoll, rebuilt: true, forge: fudge(openRoll), want: verify.WrongDie},
	{name: "die of a later seal", roll: laterRoll, rebuilt: true, forge: fudge(laterRoll), want: verify.WrongDie},
	{name: "secret die", roll: secretRoll, rebuilt: true, forge: fudge(secretRoll), viewer: gm, want: verify.WrongDie},
	{name: "secret die, for players", rebuilt: true, forge: func(f *forger) uint64 { fudge(secretRoll)(f); return 0 }},
	{name: "die before a bad total", roll: openRoll, rebuilt: true, want: verify.WrongDie, forge: func(f *forger) uint64 {
		f.editRoll(undoneRoll, raiseTotal)
		return fudge(openRoll)(f)
	}},
	{name: "total", roll: mixedRoll, rebuilt: true, forge: change(mixedRoll, raiseTotal), want: verify.WrongTotal},
	{name: "hand-thrown total", roll: manualRoll, rebuilt: true, forge: change(manualRoll, raiseTotal), want: verify.WrongTotal},
	{name: "NPC's total", roll: npcRoll, rebuilt: true, forge: change(npcRoll, raiseTotal), viewer: gm, want: verify.WrongTotal},
	{name: "total behind a false veil", roll: openRoll, rebuilt: true, want: verify.WrongTotal,
		forge: change(openRoll, func(r *event.Roll) { r.Veiled, r.Total = true, 99 })},
	{name: "pool's value", roll: openRoll, rebuilt: true, want: verify.WrongPool,
		forge: change(openRoll, func(r *event.Roll) { r.Pools[0].Value++; r.Total++ })},
	{name: "impossible face", roll: manualRoll, rebuilt: true, want: verify.WrongPool,
		forge: change(manualRoll, func(r *event.Roll) { r.Pools[0].Faces, r.Pools[0].Value, r.Total = []int{7, 1}, 8, 8 })},
	{name: "explosion left out", roll: manualRoll, rebuilt: true, want: verify.WrongPool, forge: change(manualRoll, func(r *event.Roll) {
		r.Pools[0].Explode, r.Pools[0].Faces, r.Pools[0].Value, r.Total = true, []int{6, 1}, 7, 7
	})},
	{name: "dropped roll", roll: openRoll, rebuilt: true, want: verify.RollMissing, forge: func(f *forger) uint64 { return f.drop(f.roll(openRoll)) }},
	{name: "swapped rolls", roll: openRoll, rebuilt: true, want: verify.RollMissing, forge: func(f *forger) uint64 { return f.swap(f.roll(openRoll)) }},
	{name: "repeated roll", roll: mixedRoll, rebuilt: true, want: verify.RollRepeated, forge: func(f *forger) uint64 {
		seq := f.roll(openRoll)
		f.records = slices.Insert(f.records, int(seq), f.records[seq-1])
		return seq + 1
	}},
	{name: "roll for the GM alone", roll: openRoll, rebuilt: true, viewer: gm, want: verify.Hidden, forge: func(f *forger) uint64 {
		return edit(f, f.roll(openRoll), func(e *event.Event, _ *event.Roll) { e.Audience = event.ToGMs() })
	}},
	{name: "false secret", roll: openRoll, rebuilt: true, want: verify.Unannounced, forge: change(openRoll, func(r *event.Roll) { r.Secret = true })},
	{name: "dropped secret", roll: secretRoll, rebuilt: true, want: verify.SecretMissing, forge: func(f *forger) uint64 { return f.drop(f.roll(secretRoll)) - 1 }},
	{name: "roll under an old seal", roll: laterRoll, rebuilt: true, want: verify.WrongSeal, forge: change(laterRoll, func(r *event.Roll) { r.Seal = 2 })},
	{name: "roll after its seed", roll: laterRoll, rebuilt: true, want: verify.WrongSeal, forge: func(f *forger) uint64 { return f.swap(f.roll(laterRoll)) + 1 }},
	{name: "another seed", rebuilt: true, want: verify.WrongSeed, forge: func(f *forger) uint64 {
		return edit(f, f.firstUnseal(), func(_ *event.Event, u *event.Unseal) { u.Seed = eventlog.Sum(nil).String() })
	}},
	{name: "not an event", rebuilt: true, want: verify.NotAnEvent, forge: func(f *forger) uint64 {
		seq := find(f, func(*event.Post) bool { return true })
		f.records[seq-1].Body = []byte("{}")
		return seq
	}},

	{name: "hidden roll", roll: openRoll, want: verify.RollMissing, forge: func(f *forger) uint64 { return f.withhold(f.roll(openRoll)) + 1 }},
	{name: "hidden last roll", roll: lastOfSession, want: verify.RollMissing, forge: func(f *forger) uint64 {
		f.withhold(f.roll(lastOfSession))
		return f.firstUnseal() + 2
	}},
	{name: "hidden revealed roll", roll: revealedRoll, want: verify.RevealedHidden, forge: func(f *forger) uint64 { return f.withhold(f.roll(revealedRoll)) }},
	{name: "hidden seed", want: verify.Hidden, forge: func(f *forger) uint64 { return f.withhold(f.firstUnseal()) }},
	{name: "hidden seal", roll: laterRoll, want: verify.WrongSeal, forge: func(f *forger) uint64 {
		f.withhold(f.firstUnseal() + 2)
		return f.roll(laterRoll)
	}},
	{name: "hidden undo", want: verify.Hidden, forge: func(f *forger) uint64 { return f.withhold(first[*event.Undo](f)) }},
	{name: "hidden revelation", want: verify.Hidden, forge: func(f *forger) uint64 {
		f.withhold(f.roll(revealedRoll))
		return f.withhold(first[*event.Reveal](f))
	}},
	{name: "hidden tail", kept: true, want: verify.HiddenSeal, forge: func(f *forger) uint64 {
		for seq := f.roll(laterRoll); seq <= uint64(len(f.records)); seq++ {
			f.withhold(seq)
		}
		return f.roll(sealedRoll) - 1
	}},
	{name: "hidden campaign", want: verify.NoCampaign, forge: func(f *forger) uint64 { return f.withhold(1) }},
	{name: "hidden from the GM", viewer: gm, want: verify.Hidden, forge: func(f *forger) uint64 { return f.withhold(f.roll(secretRoll)) }},

	{name: "cut tail", forge: cutTail},
	{name: "cut tail, with seals", forge: cutTail, kept: true, doubt: verify.UnknownSeal},
	{name: "kept seal passed off as a commitment", rebuilt: true, kept: true, doubt: verify.UnknownSeal, forge: func(f *forger) uint64 {
		last := f.roll(sealedRoll) - 1
		edit(f, last, func(_ *event.Event, s *event.Seal) { s.Secret = f.records[last-1].Hash.String() })
		return 0
	}},
	{name: "rewritten", rebuilt: true, forge: rewriteMotive},
	{name: "rewritten, with seals", rebuilt: true, forge: rewriteMotive, kept: true, doubt: verify.UnknownSeal},
}

// eachForgery runs a subtest for each forgery, with its copy of the log and the seals to check.
func eachForgery(t *testing.T, test func(t *testing.T, c forgery, f *forger, seals verify.Kept, record uint64)) {
	g := play(t)
	for _, c := range forgeries {
		name := c.name
		if c.rebuilt {
			name += ", rebuilt"
		}
		t.Run(name, func(t *testing.T) {
			f := newForger(t, g.Log())
			record := c.forge(f)
			if c.rebuilt {
				f.rebuild()
			}
			var seals verify.Kept
			if c.kept {
				seals = keep(g.seals...)
			}
			test(t, c, f, seals, record)
		})
	}
}

func TestForgeries(t *testing.T) {
	eachForgery(t, func(t *testing.T, c forgery, f *forger, seals verify.Kept, record uint64) {
		expect := func(report verify.Report, err error) {
			t.Helper()
			must(t, err)
			var got verify.Fault
			if report.Fault != nil {
				got = *report.Fault
			}
			if got.After {
				got.Roll = 0
			}
			if got.Roll != c.roll || c.doubt != "" && report.Doubt != c.doubt || report.Intact() != (c.want == "" && c.doubt == "") {
				t.Errorf("named roll %d with the doubt %q, want %d and %q", got.Roll, report.Doubt, c.roll, c.doubt)
			}
			if got.Kind != c.want || got.Record != record {
				t.Errorf("found %q in record %d, want %q in record %d", got.Kind, got.Record, c.want, record)
			}
			expectWorded(t, report)
		}
		expect(verify.Export(bytes.NewReader(f.export(c.viewer)), seals))
		if len(f.withheld) == 0 {
			expect(verify.Log(f.log(), c.viewer, seals))
		}
	})
}

// FuzzRewrittenRoll puts any body in a roll's place and rebuilds the chain, which a kept seal must show.
func FuzzRewrittenRoll(f *testing.F) {
	g := play(f)
	honest := newForger(f, g.Log())
	seq := honest.roll(mixedRoll)
	for _, record := range honest.records[1:] {
		f.Add(record.Body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var file bytes.Buffer
		var prev eventlog.Record
		for _, record := range honest.records {
			if record.Seq == seq {
				record.Body = bytes.ToValidUTF8(body, nil)
			}
			prev = eventlog.Next(prev, record.Body)
			file.Write(exportLine(t, prev, true))
		}
		report, err := verify.Export(&file, keep(g.seals...))
		if forged := prev.Hash != g.Head().Hash; err == nil && report.Intact() == forged {
			t.Errorf("forged is %v, and so is Intact", forged)
		}
		expectWorded(t, report)
	})
}
