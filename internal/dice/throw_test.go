package dice_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/locale"
)

func TestThrow(t *testing.T) {
	for _, c := range []struct {
		dice   string
		faces  []int
		values []int
	}{
		{"3d10", []int{4, 8, 10}, []int{22}},
		{"4d6kh3", []int{1, 5, 3, 6}, []int{14}},
		{"4d6kl2", []int{1, 5, 3, 6}, []int{4}},
		{"2d6!", []int{3, 6, 6, 2}, []int{17}},
		{"1o3d10", []int{3, 7, 10}, []int{7}},
		{"1o3d10", []int{3, 10, 10, 3, 4, 7}, []int{14}},
		{"1min3d10", []int{10, 10, 10, 2, 9, 9}, []int{12}},
		{"1o5d10", []int{9, 1, 4, 7, 2}, []int{4}},
		// Both first throws come before any explosion.
		{"1d6!-1d4!", []int{6, 4, 6, 1, 2}, []int{13, -6}},
	} {
		table := dice.NewTable(c.faces)
		thrown, err := parse(t, c.dice).Throw(table)
		var values []int
		for _, pool := range thrown {
			values = append(values, pool.Value)
		}
		if err != nil || table.Left() != 0 || !slices.Equal(values, c.values) {
			t.Errorf("%s on %v = %v with %d left, %v; want %v", c.dice, c.faces, values, table.Left(), err, c.values)
		}
	}
}

func TestTableRefuses(t *testing.T) {
	for want, faces := range map[string][]int{
		"Faltan dados": {10, 10, 4}, "no puede sacar 11": {1, 2, 11}, "no puede sacar 0": {0}, "demasiados": make([]int, 501),
	} {
		_, err := parse(t, "1o3d10").Throw(dice.NewTable(faces))
		if got, _ := locale.For(event.Spanish).Refusal(err); !strings.Contains(got, want) {
			t.Errorf("got %q, want it to mention %q", got, want)
		}
	}
}

type loaded struct{}

func (loaded) Draw(sides int) (int, error) { return sides, nil }

func TestExplosionsStop(t *testing.T) {
	for text, want := range map[string]int{"1d6!": 1000, "1o3d10": 999} {
		thrown, err := parse(t, text).Throw(loaded{})
		if err != nil || len(thrown[0].Faces) != want {
			t.Fatalf("%s: %v, %v", text, thrown, err)
		}
		if value, err := replay(thrown[0].Pool, thrown[0].Faces); err != nil || value != thrown[0].Value {
			t.Errorf("%s is recomputed as %d, %v", text, value, err)
		}
	}
}

// dealt is a source of given faces. Unlike dice.Table, it takes any number of them.
type dealt []int

func (d *dealt) Draw(sides int) (int, error) {
	faces := *d
	if len(faces) == 0 || faces[0] < 1 || faces[0] > sides {
		return 0, fmt.Errorf("no d%d starts %v", sides, faces)
	}
	*d = faces[1:]
	return faces[0], nil
}

// replay throws a pool with the given faces, and fails unless it takes them all.
func replay(pool dice.Pool, faces dealt) (int, error) {
	thrown, err := dice.Expr{Pools: []dice.Pool{pool}}.Throw(&faces)
	if err != nil {
		return 0, err
	}
	if len(faces) > 0 {
		return 0, fmt.Errorf("%v is left over", faces)
	}
	return thrown[0].Value, nil
}

func TestForgedFacesCannotBeThrown(t *testing.T) {
	for text, forgeries := range map[string][][]int{
		"2d6":    {{}, {1}, {1, 7}, {0, 1}, {6, 6, 1}},
		"1d6!":   {{6}, {5, 1}, {5, 6}, {6, 6}},
		"1o3d10": {{1, 2}, {10, 10, 1}, {10, 10, 1, 2}, {1, 2, 10, 1, 2, 3}},
	} {
		for _, faces := range forgeries {
			if value, err := replay(parse(t, text).Pools[0], faces); err == nil {
				t.Errorf("%s accepts %v as %d", text, faces, value)
			}
		}
	}
	if _, err := replay(dice.Pool{Count: 1, Sides: 6, Mode: dice.Target, Keep: 1}, []int{1}); err == nil {
		t.Error("a pool may not keep a die that it does not have")
	}
}

func countingSeed(t *testing.T) dice.Seed {
	t.Helper()
	seed, err := dice.ParseSeed("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f")
	if err != nil {
		t.Fatal(err)
	}
	return seed
}

func TestSealedVector(t *testing.T) {
	seed := countingSeed(t)
	thrown, err := parse(t, "6d10").Throw(dice.Sealed(seed, 1))
	if want := []int{6, 2, 8, 3, 6, 7}; err != nil || !slices.Equal(thrown[0].Faces, want) {
		t.Errorf("drew %v, %v; want %v", thrown, err, want)
	}
	if got := seed.Commitment(); got != "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd" {
		t.Errorf("commitment %s", got)
	}
	if again, err := dice.NewSeed(bytes.NewReader(seed[:])); err != nil || again.String() != seed.String() {
		t.Errorf("NewSeed = %v, %v", again, err)
	}
	if _, err := dice.ParseSeed("0001"); err == nil {
		t.Error("a short seed was accepted")
	}
}

func TestAMillionSealedDiceAreFair(t *testing.T) {
	const rolls = 250_000
	var faces [10]float64
	var pairs [100]float64
	seed := countingSeed(t)
	for n := 1; n <= rolls; n++ {
		src := dice.Sealed(seed, n)
		for range 2 {
			a, _ := src.Draw(10)
			b, _ := src.Draw(10)
			faces[a-1]++
			faces[b-1]++
			pairs[(a-1)*10+b-1]++
		}
	}
	// The limits are the 0.1% and 99.9% points for 9 and for 99 degrees of freedom.
	if x := chiSquared(faces[:], 4*rolls); x < 1.15 || x > 27.88 {
		t.Errorf("chi-squared of faces is %.2f", x)
	}
	if x := chiSquared(pairs[:], 2*rolls); x < 61.14 || x > 148.23 {
		t.Errorf("chi-squared of consecutive pairs is %.2f", x)
	}
}

func chiSquared(seen []float64, draws float64) float64 {
	expected, sum := draws/float64(len(seen)), 0.0
	for _, n := range seen {
		sum += (n - expected) * (n - expected) / expected
	}
	return sum
}
