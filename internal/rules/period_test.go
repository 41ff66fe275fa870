package rules

import "testing"

func TestPeriodsAreReadAsTypedAndAsWritten(t *testing.T) {
	for typed, want := range map[string]string{
		"24h": "24h", "24": "24h", "1": "1h", "12 horas": "12h", "un día": "24h", "dos días": "48h", "diario": "24h", "cada 2 días": "48h", "72H": "3d", "1 semana": "7d",
		"90 min": "90min", "120m": "2h", "sí": "24h", "no": "no", "0": "no", "0h": "no", "off": "no", "a week": "7d", "30 days": "30d",
		"": "", "mañana": "", "-3h": "", "1,5h": "", "2 meses": "", "999999999999h": "",
	} {
		minutes, ok := ReadPeriod(typed)
		if ok != (want != "") || ok && WritePeriod(minutes) != want {
			t.Errorf("%q is read as %d minutes (%t), want %q", typed, minutes, ok, want)
		}
		if again, _ := ReadPeriod(want); ok && again != minutes {
			t.Errorf("%q is read back as %d minutes, want %d", want, again, minutes)
		}
	}
}
