public final class HtmlList {
    /** Builds a list of n items piece by piece. Returns the text's length plus every 61st character. */
    public static int run(int n) {
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < n; i++) {
            builder.append("<li>item ").append(i).append("</li>\n");
        }
        String text = builder.toString();
        int sum = text.length();
        for (int i = 0; i < text.length(); i += 61) {
            sum += text.charAt(i);
        }
        return sum;
    }
}
