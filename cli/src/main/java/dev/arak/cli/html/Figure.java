package dev.arak.cli.html;

import org.jsoup.nodes.Element;

/** A card on the page: a heading, a line on how to read it, the pictures and their legend. */
final class Figure {
    /** The width of a plot in a card that spans the page, and in one of two side by side. */
    static final int WIDE = 960;

    static final int NARROW = 452;

    private final Element card = new Element("figure");
    private final Element body;
    private final Element legend;

    Figure(String id, String heading, String caption) {
        Element header = card.id(id).appendElement("figcaption");
        header.appendElement("h2").text(heading);
        header.appendElement("p").text(caption);
        body = card.appendElement("div");
        legend = card.appendElement("ul").addClass("legend");
    }

    Figure wide() {
        card.addClass("wide");
        return this;
    }

    Figure add(Element content) {
        body.appendChild(content);
        return this;
    }

    Figure key(Colour colour, String meaning) {
        Element item = legend.appendElement("li");
        item.appendElement("i").addClass(colour.style());
        item.appendText(meaning);
        return this;
    }

    Element element() {
        return card;
    }
}
