"""Hears what a page plays, by measuring the samples that it sends to the speakers."""

LISTEN = """
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) {
            // It is handed every sample, so a busy machine cannot miss a short tone.
            const meter = (window.meter = this.context.createScriptProcessor());
            meter.onaudioprocess = ({ inputBuffer }) => {
                window.heard ||= inputBuffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.001);
            };
            connect.call(this, meter);
            connect.call(meter, target);
        }
        return connect.apply(this, arguments);
    };
"""


def listen(page):
    """Starts to listen once the last tap has worn off. For some seconds after one, WebKit lets any sound start."""
    page.until(lambda: page.run("return !navigator.userActivation.isActive"), "the tap never wore off")
    page.run(LISTEN)


def expect_sound(page):
    page.until(lambda: page.run("return window.heard"), "the page is silent")
