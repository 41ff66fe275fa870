package live

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"cronista/internal/journal/chronicle"
	"cronista/internal/msg"
)

// press lets the process make one download at a time. A campaign queues for it with only one of its
// own, so campaigns take turns.
var press sync.Mutex

func (c *Chronicle) download(d chronicle.Download) (File, error) {
	return c.made(key{name: d.Path}, &c.downloads, func(_ *chronicle.Site, w io.Writer) (string, error) {
		press.Lock()
		defer press.Unlock()
		l, err := c.Log() // the wait may have been long
		if err != nil {
			return "", err
		}
		saveAs, err := d.Write(w, l, c.viewer)
		if _, refused := errors.AsType[*msg.Refusal](err); refused { // there is no story yet
			return "", fmt.Errorf("%w: %w", fs.ErrNotExist, err)
		}
		return saveAs, err
	})
}
