package markdown

import (
	"bufio"
	"bytes"
	"io"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Image writes the HTML of one picture.
type Image func(w io.Writer) error

// Options are what a document needs from outside itself.
type Options struct {
	// Images holds the only pictures that are shown, by destination. A document may also use a
	// destination as a reference, with no definition.
	Images map[string]Image
	// Spoiler is what a screen reader calls one.
	Spoiler string
}

// batch is about how much source is parsed at a time, so that the tree of a long document never
// has to fit in memory.
const batch = 32 << 10

// Render writes source as HTML. Links to Markdown pages in the same folder become links to their
// HTML. No block of a long document may hold an empty line; none that this package writes does.
func Render(w io.Writer, source []byte, o Options) error {
	converter := newConverter(o)
	out := bufio.NewWriterSize(w, batch)
	for len(source) > 0 {
		end := len(source)
		if gap := bytes.Index(source[min(batch, end):], []byte("\n\n")); gap >= 0 {
			end = batch + gap + len("\n\n")
		}
		context := parser.NewContext()
		for name := range o.Images {
			context.AddReference(parser.NewReference([]byte(name), []byte(name), nil))
		}
		if err := converter.Convert(source[:end], out, parser.WithContext(context)); err != nil {
			return err
		}
		source = source[end:]
	}
	return out.Flush()
}

// newConverter parses only what this package writes. It has no autolinks, no typographer and no
// way to pass raw HTML through.
func newConverter(o Options) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized(parser.NewListParser(), 300),
				util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewBlockquoteParser(), 800),
				util.Prioritized(blockTags{parser.NewHTMLBlockParser()}, 900),
				util.Prioritized(parser.NewParagraphParser(), 1000),
			),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(localLinks{parser.NewLinkParser()}, 200),
				util.Prioritized(newInlineTags(o.Spoiler), 400),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
		)),
		goldmark.WithExtensions(
			extension.Strikethrough,
			// The default, a style attribute, is refused by the pages' content security policy.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodes(o), 100))),
	)
}

// nodes replaces goldmark's rendering of raw HTML and of images.
type nodes Options

func (n nodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindHTMLBlock, renderHTMLBlock)
	r.Register(ast.KindImage, n.renderImage)
}

// renderImage leaves only the description of a picture that is not the chronicle's own.
func (n nodes) renderImage(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if image, ok := node.(*ast.Image); ok && entering {
		if write := n.Images[string(image.Destination)]; write != nil {
			return ast.WalkSkipChildren, write(w)
		}
	}
	return ast.WalkContinue, nil
}

// localLinks is goldmark's parser of links, with their destinations made fit for the page.
type localLinks struct{ parser.InlineParser }

var localPage = regexp.MustCompile(`^([a-z0-9-]+)\.md(#|$)`)

func (p localLinks) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	node := p.InlineParser.Parse(parent, block, pc)
	link, ok := node.(*ast.Link)
	switch {
	case !ok || bytes.HasPrefix(link.Destination, []byte("#")):
	case isWebAddress(string(link.Destination)):
		link.SetAttributeString("rel", "nofollow noreferrer")
	default:
		link.Destination = localPage.ReplaceAll(link.Destination, []byte("$1.html$2"))
	}
	return node
}

func (p localLinks) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}
