package rules

import (
	"regexp"
	"strconv"
	"strings"

	"cronista/internal/names"
)

// Lengths of time, in minutes.
const (
	hour        = 60
	day         = 24 * hour
	longestWait = 30 * day
)

var periodPattern = regexp.MustCompile(`^(?:(?:cada|tras|a las|a los|every|after) )?(\d{1,5}|una?|dos|tres|one|two|three|an?)? ?` +
	`(m|mins?|minut[oe]s?|h|hr?s?|horas?|hours?|d|dias?|days?|diario|daily|semanas?|semanal|w|weeks?|weekly)?$`)

// ReadPeriod reads a length of time, in minutes. A bare figure is hours, "sí" is a
// day, and "no" is 0.
func ReadPeriod(typed string) (minutes int, ok bool) {
	parts := periodPattern.FindStringSubmatch(strings.Join(strings.Fields(names.Fold(typed)), " "))
	if on, isSwitch := ReadSwitch(typed); isSwitch && !on {
		return 0, true
	} else if isSwitch && parts == nil {
		return day, true
	}
	if parts == nil || parts[1]+parts[2] == "" {
		return 0, false
	}
	count, err := strconv.Atoi(parts[1])
	if err != nil {
		count = max(countWords[parts[1]], 1)
	}
	minutes = count * map[byte]int{'m': 1, 'h': hour, 'd': day, 's': 7 * day, 'w': 7 * day}[(parts[2] + "h")[0]]
	return minutes, true
}

// WritePeriod writes some minutes as /regla recordar takes them, in either language.
func WritePeriod(minutes int) string {
	switch {
	case minutes == 0:
		return WriteSwitch(false)
	case minutes%day == 0 && minutes > 2*day:
		return strconv.Itoa(minutes/day) + "d"
	case minutes%hour == 0:
		return strconv.Itoa(minutes/hour) + "h"
	default:
		return strconv.Itoa(minutes) + "min"
	}
}
