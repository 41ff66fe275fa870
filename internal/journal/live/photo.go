package live

import (
	"io"
	"io/fs"
	"math"
	"sync"

	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/picture"
)

// enlarger lets the process scale one photo at a time, since each may take 128 MB. Campaigns take
// turns at it as they do at the press.
var enlarger sync.Mutex

// prints makes the copies of a chronicle's photos. It remembers the size of each, which is all that a
// page needs, and leaves the data to the cache.
type prints struct {
	files *cache
	lane  sync.Mutex
	// sizes has a picture.Picture with no Data for each stem.
	sizes sync.Map
}

func newPrints(files *cache) *prints { return &prints{files: files} }

// always is the edition of a file that is good for any.
const always = math.MaxUint64

// Describe implements chronicle.Prints.
func (p *prints) Describe(stem string, develop func() (picture.Picture, error)) (picture.Picture, error) {
	if size, known := p.sizes.Load(stem); known {
		return size.(picture.Picture), nil
	}
	size, _, err := p.print(stem, develop)
	return size, err
}

// print returns a copy's size and its file, which is nil if the photo is damaged.
func (p *prints) print(stem string, develop func() (picture.Picture, error)) (picture.Picture, *stored, error) {
	p.lane.Lock()
	defer p.lane.Unlock()
	if known, ok := p.sizes.Load(stem); ok {
		size := known.(picture.Picture)
		if f := p.files.get(key{name: chronicle.PhotoPath(stem, size)}, always); f != nil || size.Width == 0 {
			return size, f, nil
		}
	}
	made, err := alone(develop)
	if err != nil {
		return picture.Picture{}, nil, err
	}
	var f *stored
	if name := chronicle.PhotoPath(stem, made); made.Data != nil {
		if f, err = store(name, func(w io.Writer) (string, error) { _, err := w.Write(made.Data); return "", err }); err != nil {
			return picture.Picture{}, nil, err
		}
		p.files.put(key{name: name}, f, always)
	}
	made.Data = nil
	p.sizes.Store(stem, made)
	return made, f, nil
}

func alone(develop func() (picture.Picture, error)) (picture.Picture, error) {
	enlarger.Lock()
	defer enlarger.Unlock()
	return develop()
}

// photo asks the current edition whether it shows a photo, even if its copy is at hand.
func (c *Chronicle) photo(name, stem string) (File, error) {
	now, err := c.catchUp()
	if err != nil {
		return File{}, err
	}
	develop, err := now.Photo(stem)
	if err != nil {
		return File{}, err
	}
	if f := c.files.get(key{name: name}, always); f != nil {
		return f.open(), nil
	}
	size, f, err := c.prints.print(stem, develop)
	if err != nil {
		return File{}, err
	}
	if f == nil || chronicle.PhotoPath(stem, size) != name {
		return File{}, fs.ErrNotExist
	}
	return f.open(), nil
}
