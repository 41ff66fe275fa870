package e2e

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// limitFiles makes the bot's writes past an offset fail, which stands in for a full disk.
func (h *host) limitFiles(size uint64) (lift func()) {
	var room unix.Rlimit
	pid := h.bot.cmd.Process.Pid
	must(h.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &room))
	must(h.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: room.Max}, nil))
	return func() { must(h.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &room, nil)) }
}

func TestAFullDiskAnnouncesNothingAndRecovers(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	tb.roll()
	tb.stop() // so that the first write to fail is a roll's, and one that renews the seal
	tb.start()
	tb.WaitConfirmed()
	before := len(tb.written())
	lift := tb.limitFiles(uint64(2 * os.Getpagesize()))
	for range 5 {
		tb.step()
	}
	tb.bot.logs("is the disk full?")
	same(t, "rolls stored", 1, len(tb.rolls()))
	same(t, "messages", before, len(tb.written()))
	same(t, "updates left with Telegram", 5, tb.Pending())

	lift()
	tb.bot.logs("writing to the database again")
	tb.audit()
	tb.ask(tb.gm, "/fin", "Fin de la sesión")
	mentions(t, tb.verify(tb.seals()...), "Checked die by die: 6")
}

func TestAPhotoThatDoesNotFitWaitsForRoom(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	lift := tb.limitFiles(uint64(len(content(t, tb.db()))) + 256<<10)
	picture := tb.photo(message{Caption: "El mapa"}, 2000)
	tb.bot.logs("is the disk full?")
	tb.roll()
	lift()
	tb.waitForPhotos(picture)
	tb.audit()
}
