package live

import (
	"container/list"
	"sync"
)

// budget is how many bytes of files a chronicle keeps.
const budget = 32 << 20

// key names a file. A page depends on the site's address too.
type key struct{ name, url string }

// cache keeps the latest version of the files that were most recently asked for.
type cache struct {
	mu   sync.Mutex
	room int64
	// order has each *entry, the most recently used first.
	order   list.List
	entries map[key]*list.Element
}

type entry struct {
	key     key
	file    *stored
	edition uint64
}

// weight counts a file on disk as the largest in memory, so that those are few as well.
func (e *entry) weight() int64 {
	const overhead = 512
	return min(e.file.size, inMemory) + overhead
}

func newCache(room int64) *cache { return &cache{room: room, entries: map[key]*list.Element{}} }

// get returns a file of some edition or a later one, or nil.
func (c *cache) get(k key, edition uint64) *stored {
	c.mu.Lock()
	defer c.mu.Unlock()
	found := c.entries[k]
	if found == nil || found.Value.(*entry).edition < edition {
		return nil
	}
	c.order.MoveToFront(found)
	return found.Value.(*entry).file
}

func (c *cache) put(k key, f *stored, edition uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.entries[k]; old != nil {
		c.remove(old)
	}
	next := &entry{k, f, edition}
	c.entries[k], c.room = c.order.PushFront(next), c.room-next.weight()
	for c.room < 0 {
		c.remove(c.order.Back())
	}
}

func (c *cache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.order.Len() > 0 {
		c.remove(c.order.Back())
	}
}

func (c *cache) remove(element *list.Element) {
	gone := c.order.Remove(element).(*entry)
	c.room += gone.weight()
	delete(c.entries, gone.key)
}
