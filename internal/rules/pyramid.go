package rules

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/msg"
	"cronista/internal/names"
)

// Pyramids are the shapes that a new character's skills may take, as "1/3/3, 1/2/4". Each says how
// many skills it has at each level, from the highest down to 1.
type Pyramids string

const (
	pyramidSeparator = ", "
	maxPyramids      = 4
)

var (
	pyramidPattern = regexp.MustCompile(`^\d{1,2}(?:/\d{1,2}){1,9}$`)
	looseSlashes   = regexp.MustCompile(` ?/ ?`)
)

func readPyramids(typed string) (Pyramids, bool) {
	if typed == "" || saysNo(typed) {
		return "", typed != ""
	}
	all := strings.FieldsFunc(looseSlashes.ReplaceAllString(names.Fold(typed), "/"), func(c rune) bool { return strings.ContainsRune(" ,;oyr", c) })
	unfit := func(shape string) bool { return !pyramidPattern.MatchString(shape) || strings.Trim(shape, "0/") == "" }
	return Pyramids(strings.Join(all, pyramidSeparator)), len(all) > 0 && len(all) <= maxPyramids && !slices.ContainsFunc(all, unfit)
}

// Slots returns the levels of each pyramid, from the highest.
func (p Pyramids) Slots() [][]int {
	var all [][]int
	for shape := range strings.SplitSeq(string(p), pyramidSeparator) {
		if !pyramidPattern.MatchString(shape) {
			continue
		}
		var slots []int
		counts := strings.Split(shape, "/")
		for i, count := range counts {
			n, _ := strconv.Atoi(count) // the pattern has matched the digits
			slots = append(slots, slices.Repeat([]int{len(counts) - i}, n)...)
		}
		all = append(all, slots)
	}
	return all
}

// Free returns, for each pyramid that some skills fit in, the levels that they leave, from the highest.
// A skill may take the place of a higher one.
func (p Pyramids) Free(skills map[string]int) [][]int {
	var all [][]int
	levels := slices.Sorted(maps.Values(skills))
	for _, slots := range p.Slots() {
		slices.Reverse(slots)
		fits := true
		for _, level := range levels {
			at, _ := slices.BinarySearch(slots, level)
			if fits = at < len(slots); !fits {
				break
			}
			slots = slices.Delete(slots, at, at+1)
		}
		if slices.Reverse(slots); fits {
			all = append(all, slots)
		}
	}
	return all
}

func (p Pyramids) highestFree(skills map[string]int) int {
	highest := 0
	for _, slots := range p.Free(skills) {
		if len(slots) > 0 {
			highest = max(highest, slots[0])
		}
	}
	return highest
}

// Tally writes some levels with how many there are of each, from the highest: "6 ×1, 5 ×3".
func Tally(levels []int) string {
	counts := map[int]int{}
	for _, level := range levels {
		counts[level]++
	}
	var parts []string
	for _, level := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		parts = append(parts, strconv.Itoa(level)+" ×"+strconv.Itoa(counts[level]))
	}
	return strings.Join(parts, ", ")
}

// misfit warns of skills that fit in no pyramid.
func (p Pyramids) misfit(skills map[string]int) msg.Message {
	var shapes []string
	for _, slots := range p.Slots() {
		shapes = append(shapes, "• "+Tally(slots))
	}
	return msg.New("rules.creation.pyramids", "Levels", Tally(slices.Collect(maps.Values(skills))), "Pyramids", strings.Join(shapes, "\n"))
}

func (v *validator) pyramids() {
	o, at := &v.r.Options, v.root.At("reglas").At("piramides")
	_, ok := readPyramids(string(o.Pyramids))
	v.require(ok || o.Pyramids == "", at, "rules.invalid.pyramids", "Max", maxPyramids)
	if highest := o.Pyramids.highestFree(nil); ok {
		v.ordered("piramides", highest, "habilidad_maxima", o.SkillMax)
	}
}
