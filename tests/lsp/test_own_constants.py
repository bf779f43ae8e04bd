from support.files import write_files

RAILS = {"Gemfile": 'gem "rails"\n', "config/application.rb": "Bundler.require\n"}
OWN = {"app/services/stripe/refund_order.rb": "module Stripe\n  class RefundOrder; end\nend\n"}


def test_no_gem_is_offered_for_an_applications_own_constant(editor, tmp_path):
    def titles(name, files):
        path = write_files(tmp_path / name, files) / "app/models/order.rb"
        return editor.titles(editor.open(path, "Stri$0pe::RefundOrder.new\n", "ruby"))

    assert titles("shop", RAILS) == ["Add stripe to Gemfile"]
    assert titles("bank", RAILS | OWN) == []
