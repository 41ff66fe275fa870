{{define "container"}}<?xml version="1.0" encoding="UTF-8"?>
<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0">
<rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
{{end}}

{{define "package"}}<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="{{.Language}}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{{.ID}}</dc:identifier>
<dc:title>{{escape .Title}}</dc:title>
<dc:language>{{.Language}}</dc:language>
<dc:description>{{escape .Description}}</dc:description>
<dc:date>{{.Date}}</dc:date>
{{- range .GMs}}
<dc:creator>{{escape .}}</dc:creator>
{{- end}}
{{- range .Players}}
<dc:contributor>{{escape .}}</dc:contributor>
{{- end}}
{{- if .Series}}
<meta property="belongs-to-collection" id="series">{{escape .Series}}</meta>
<meta refines="#series" property="collection-type">series</meta>
<meta refines="#series" property="group-position">{{.Position}}</meta>
{{- end}}
<meta property="dcterms:modified">{{.Modified}}</meta>
<meta name="cover" content="cover.jpg"/>
</metadata>
<manifest>
{{- range .Items}}
<item id="{{.ID}}" href="{{.Href}}" media-type="{{.Type}}"{{with .Properties}} properties="{{.}}"{{end}}/>
{{- end}}
</manifest>
<spine>
{{- range .Story}}
<itemref idref="{{.ID}}"/>
{{- end}}
{{- range .Notes}}
<itemref idref="{{.ID}}" linear="no"/>
{{- end}}
</spine>
</package>
{{end}}

{{define "document"}}<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="{{.Language}}" xml:lang="{{.Language}}">
<head>
<title>{{escape .Title}}</title>
<link rel="stylesheet" type="text/css" href="style.css"/>
</head>
<body>
{{.Body}}
</body>
</html>
{{end}}

{{define "nav"}}<nav epub:type="toc" role="doc-toc" id="toc">
<h1>{{escape .Title}}</h1>
{{template "headings" .Contents}}
</nav>
<nav epub:type="landmarks" hidden="hidden">
<ol>
<li><a epub:type="cover" href="cover.xhtml">{{escape .Cover}}</a></li>
<li><a epub:type="toc" href="contents.xhtml#toc">{{escape .Title}}</a></li>
<li><a epub:type="bodymatter" href="{{(index .Contents 0).Href}}">{{escape .Start}}</a></li>
</ol>
</nav>{{end}}

{{define "headings"}}<ol>
{{- range .}}
<li><a href="{{.Href}}">{{escape .Label}}</a>{{with .Under}}{{template "headings" .}}{{end}}</li>
{{- end}}
</ol>{{end}}
